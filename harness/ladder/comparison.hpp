#pragma once

#include "harness/ladder/standings.hpp"
#include "harness/stats/sprt.hpp"

namespace icebreaker {

// Feeds side-swapped pairs of games between entrants 0 (new) and 1 (old) to a sequential test.
class Comparison {
 public:
  Comparison(const Sprt& test, int rounds)
      : test_(test), rounds_per_pair_(2 * rounds), counts_(2 * rounds_per_pair_ + 1) {}

  // A pair with an unscored game is left out.
  void add(const Score& pair) {
    if (pair.rounds() == rounds_per_pair_) ++counts_[pair.half_points.sum()];
  }

  [[nodiscard]] Sprt::Outcome outcome() const { return test_.outcome(counts_); }
  [[nodiscard]] double log_likelihood_ratio() const { return test_.evidence(counts_); }

 private:
  Sprt test_;
  int rounds_per_pair_;
  std::vector<std::int64_t> counts_;  // By half points.
};

}  // namespace icebreaker
