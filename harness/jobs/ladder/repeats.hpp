// Whether a player is random depends on its parameters, so only the games can show that one game is
// being played again and again.
#pragma once

#include <set>

#include "harness/runs/runner/game.hpp"

namespace icebreaker {

// For the games of one pairing, in order of number.
class Repeats {
 public:
  // At the end of a pair, returns whether all its games had been played before, key for key.
  bool add(const GameOrder& order, const GameRecord& record);

  // Whether the last game alone had been.
  [[nodiscard]] bool last_was_repeat() const { return last_was_repeat_; }
  [[nodiscard]] std::int64_t games() const { return games_; }
  // Whether a pair among this many first games of the run was a repeat.
  [[nodiscard]] bool any_within(std::int64_t games) const { return first_ < games; }

 private:
  std::set<std::uint64_t> seen_;
  std::int64_t first_ = INT64_MAX;
  std::int64_t games_ = 0;
  int in_pair_ = 0;
  bool pair_is_new_ = false;
  bool last_was_repeat_ = false;
};

// How many first games of a run must be known before this one is ordered, so that repeats can be
// answered with openings, and with the same ones on any number of workers. The run comes back to
// each kind of game once a `cycle`. The count doubles now and then, so workers seldom wait.
std::int64_t games_checked_before(std::int64_t number, std::int64_t cycle);

}  // namespace icebreaker
