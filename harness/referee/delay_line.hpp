#pragma once

#include <utility>

#include "agents/agent.hpp"
#include "agents/prediction/stored_state.hpp"
#include "harness/support/prefetch.hpp"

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
  static const FrameData& nothing() {
    static const FrameData empty{};
    return empty;
  }

  // Keeps this frame, and returns the one that is now due to be shown, until the next call.
  const FrameData& push(const State& state, const Matchup& matchup, int round) {
    StoredState& oldest = hidden_[slot_of(state.frame)];
    oldest.load(shown_.state);
    oldest.store(state);
    for (const Side side : both_sides) oldest.fighters[side].keys = {};
    if (state.frame <= hidden_frames) return nothing();
    shown_.empty = false;
    shown_.round = round;
    shown_.round_frames = matchup.round_frames;
    shown_.rules = matchup.rules;
    for (const Side side : both_sides) {
      shown_.sprites[side] = matchup.characters[side].sprite;
      shown_.sprites[side].start_offset = {};
    }
    return shown_;
  }

  // What push() will touch for this frame.
  void prefetch_for(int frame) const {
    prefetch(hidden_[slot_of(frame)]);
    prefetch(shown_.sprites);
    prefetch(shown_.state.fighters);
    prefetch(shown_.rules);
  }

 private:
  static unsigned slot_of(int frame) { return static_cast<unsigned>(frame) % hidden_frames; }

  std::array<StoredState, hidden_frames> hidden_;
  FrameData shown_;
};

}  // namespace icebreaker
