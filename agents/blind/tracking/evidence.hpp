// What is known of one frame, against which each hypothesis is scored.
#pragma once

#include <bitset>

#include "agents/blind/sound_log.hpp"

namespace icebreaker {

struct Evidence {
  // An onset may be explained on this many frames outside its own, at a cost.
  static constexpr int leeway = 1;

  struct Facings {
    int frames_ago = 0;
    PerSide<bool> facing_right{};
  };

  int frame = 0;
  Side side = Side::p1;  // Ours.
  Key key = key::none;
  Key previous_key = key::none;
  std::optional<bool> control;
  std::optional<Facings> facings;

  const SoundLog* log = nullptr;
  std::vector<const Onset*> onsets;  // Those that may be of this frame.
  PerSide<std::bitset<action_count>>
      hints;  // The actions that may have begun on it, by the onsets.
};

}  // namespace icebreaker
