#pragma once

#include <utility>

#include "agents/agent.hpp"
#include "agents/prediction/stored_state.hpp"
#include "harness/base/support/prefetch.hpp"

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
  explicit DelayLine(int hidden = hidden_frames)
      : longest_delay_(hidden), ring_(std::max(hidden, 1)), shown_{.hidden = hidden} {}
  DelayLine(const DelayLine&) = delete;
  DelayLine& operator=(const DelayLine&) = delete;
  ~DelayLine() = default;

  // What is shown in the break.
  static const FrameData& nothing() {
    static const FrameData empty{};
    return empty;
  }

  // For a round that has no frames before this one. It is shown at once, and then stays shown
  // until the delay has grown to its full length.
  void begin_at(const State& state) {
    first_frame_ = state.frame;
    for (StoredState& stored : ring_) keep(state, stored);
  }

  // Keeps this frame, and returns the one that is now due to be shown, until the next call.
  const FrameData& push(const State& state, const Matchup& matchup, int round) {
    StoredState& oldest = ring_[oldest_];
    oldest_ = oldest_ + 1 < ring_.size() ? oldest_ + 1 : 0;
    oldest.load(shown_.state);
    keep(state, oldest);
    if (longest_delay_ == 0) oldest.load(shown_.state);
    if (first_frame_ > 0) shown_.hidden = std::min(longest_delay_, state.frame - first_frame_);
    shown_.empty = state.frame <= shown_.hidden;
    if (shown_.empty) return shown_;
    shown_.round = round;
    shown_.round_frames = matchup.round_frames;
    shown_.rules = matchup.rules;
    for (const Side side : both_sides) {
      shown_.sprites[side] = matchup.characters[side].sprite;
      shown_.sprites[side].start_offset = {};
    }
    return shown_;
  }
  // What push() last returned. It is empty before that.
  [[nodiscard]] const FrameData& shown() const { return shown_; }

  // What the next push() will touch.
  void prefetch_push() const {
    prefetch(ring_[oldest_]);
    prefetch(shown_.sprites);
    prefetch(shown_.state.fighters);
    prefetch(shown_.rules);
  }

 private:
  static void keep(const State& state, StoredState& stored) {
    stored.store(state);
    for (const Side side : both_sides) stored.fighters[side].keys = {};
  }

  int longest_delay_;
  int first_frame_ = 0;
  std::size_t oldest_ = 0;
  boost::container::small_vector<StoredState, hidden_frames> ring_;
  FrameData shown_;
};

}  // namespace icebreaker
