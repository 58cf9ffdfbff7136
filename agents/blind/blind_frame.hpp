// All that a blind player is given on one frame.
#pragma once

#include "agents/agent.hpp"
#include "simulator/sound/sound_rules.hpp"

namespace icebreaker {

struct BlindFrame {
  // What is left of the delayed frame.
  struct Delayed {
    int number = 0;
    PerSide<bool> facing_right{};
    int hidden = hidden_frames;
  };

  static std::optional<Delayed> left_of(const FrameData& shown) {
    if (shown.empty) return std::nullopt;
    const PerSide<Fighter>& fighters = shown.state.fighters;
    return Delayed{
        shown.state.frame - 1, {fighters.p1.facing_right, fighters.p2.facing_right}, shown.hidden};
  }

  std::optional<Delayed> delayed;  // None in the break, and on a round's first 14 frames.
  bool in_control = false;
  SoundMaker maker = SoundMaker::generator;
  SoundBlock sound{};
};

}  // namespace icebreaker
