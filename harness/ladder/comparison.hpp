#pragma once

#include "harness/games/game.hpp"
#include "harness/stats/sprt.hpp"

namespace icebreaker {

// Feeds side-swapped pairs of games between entrants 0 (new) and 1 (old) to a sequential test.
class Comparison {
 public:
  explicit Comparison(const Sprt& test) : test_(test) {}

  // Takes games in order of number. A pair with an unscored game is left out.
  void add(const GameOrder& order, const GameRecord& record) {
    const Side side = order.places.p1 == 0 ? Side::p1 : Side::p2;
    for (const RoundResult& round : record.result.rounds) {
      ++rounds_;
      half_points_ += !round.winner() ? 1 : round.winner() == side ? 2 : 0;
    }
    if (order.number % 2 == 0) return;
    if (rounds_ == rounds_per_pair) ++counts_[half_points_];
    rounds_ = half_points_ = 0;
  }

  [[nodiscard]] Sprt::Outcome outcome() const { return test_.outcome(counts_); }
  [[nodiscard]] double log_likelihood_ratio() const { return test_.log_likelihood_ratio(counts_); }

 private:
  static constexpr int rounds_per_pair = 2 * rounds_per_game;

  Sprt test_;
  std::array<std::int64_t, 2 * rounds_per_pair + 1> counts_{};
  int rounds_ = 0;
  int half_points_ = 0;
};

}  // namespace icebreaker
