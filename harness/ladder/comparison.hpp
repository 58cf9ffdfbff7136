#pragma once

#include "harness/ladder/standings.hpp"
#include "harness/stats/sprt.hpp"

namespace icebreaker {

// Feeds side-swapped pairs of games between entrants 0 (new) and 1 (old) to a sequential test.
class Comparison {
 public:
  explicit Comparison(const Sprt& test) : test_(test) {}

  // A pair with an unscored game is left out.
  void add(const Score& pair) {
    if (pair.rounds() == rounds_per_pair) ++counts_[pair.half_points.sum()];
  }

  [[nodiscard]] Sprt::Outcome outcome() const { return test_.outcome(counts_); }
  [[nodiscard]] double log_likelihood_ratio() const { return test_.evidence(counts_); }

 private:
  static constexpr int rounds_per_pair = 2 * rounds_per_game;

  Sprt test_;
  std::array<std::int64_t, 2 * rounds_per_pair + 1> counts_{};
};

}  // namespace icebreaker
