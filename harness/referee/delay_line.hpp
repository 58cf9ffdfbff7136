#pragma once

#include <utility>

#include "agents/agent.hpp"

namespace icebreaker {

// The matchup as GameData shows it.
inline GameData game_data_for(const Matchup& matchup, const PerSide<std::string>& agent_names) {
  GameData game{matchup, agent_names};
  for (const Side side : both_sides) game.matchup.characters[side].sprite = {};
  game.matchup.round_frames = competition_round_frames;
  game.matchup.rounds = rounds_per_game;
  if (!std::exchange(game.matchup.knockouts, true))
    game.matchup.start_hp = {competition_hp, competition_hp};
  return game;
}

// The server's queue of frames, which hides the latest from the players.
class DelayLine {
 public:
  // What is shown in the break, and until the first frame is due.
  [[nodiscard]] const FrameData& nothing() const { return nothing_; }

  // Keeps this frame, and returns the one that is now due to be shown.
  const FrameData& push(const State& state, const Matchup& matchup, int round) {
    FrameData& kept = frames_[state.frame % frames_.size()];
    kept.empty = false;
    kept.round = round;
    kept.round_frames = matchup.round_frames;
    kept.rules = matchup.rules;
    copy_state(state, kept.state);
    for (const Side side : both_sides) {
      kept.sprites[side] = matchup.characters[side].sprite;
      kept.sprites[side].start_offset = {};
      kept.state.fighters[side].keys = {};
    }
    return state.frame > hidden_frames ? frames_[(state.frame - hidden_frames) % frames_.size()]
                                       : nothing_;
  }

 private:
  FrameData nothing_{};
  std::array<FrameData, hidden_frames + 2> frames_;
};

}  // namespace icebreaker
