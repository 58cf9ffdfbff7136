#pragma once

#include "agents/scripted/random_keys.hpp"
#include "harness/game/referee/seat.hpp"

namespace icebreaker {

// It plays as the agent `random` would with the same seed, and can go on in the lanes.
class RandomSeat : public Seat {
 public:
  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side side,
                  std::uint64_t seed) override {
    side_ = side;
    keys_ = RandomKeys(seed);
  }
  void announce(const Announcement& announcement) override {
    const FrameData& shown = announcement.shown;
    facing_right_ = shown.empty ? side_ == Side::p1 : shown.state.fighters[side_].facing_right;
  }
  Answer answer() override { return {keys_.next(facing_right_)}; }

  RandomKeys& keys() { return keys_; }

 private:
  RandomKeys keys_{0};
  Side side_ = Side::p1;
  bool facing_right_ = true;
};

}  // namespace icebreaker
