#pragma once

#include "harness/ladder/standings.hpp"
#include "harness/stats/sprt.hpp"

namespace icebreaker {

// Feeds side-swapped pairs of games to a sequential test of entrant 0 (new) against entrant 1
// (old). If they meet others and not each other, an observation is the difference between their
// pairs against one of those.
class Comparison {
 public:
  enum class Method : std::uint8_t { head_to_head, against_others };

  Comparison(const Sprt& test, int rounds, Method method = Method::head_to_head)
      : test_(test),
        method_(method),
        half_points_(4 * std::int64_t{rounds}),
        counts_((method == Method::head_to_head ? 1 : 2) * half_points_ + 1) {
    if (method == Method::against_others) test_.leverage = 0.5;
  }

  // Against others, the new one's pair comes first and the old one's next. A pair with an unscored
  // game is left out, with its counterpart.
  void add(const Score& pair) {
    if (method_ == Method::head_to_head) {
      if (is_whole(pair)) ++counts_[pair.half_points.sum()];
    } else if (!newer_) {
      newer_ = pair;
    } else {
      if (is_whole(*newer_) && is_whole(pair)) add_difference(*newer_, pair);
      newer_.reset();
    }
  }

  [[nodiscard]] Sprt::Outcome outcome() const { return test_.outcome(counts_); }
  [[nodiscard]] double log_likelihood_ratio() const { return test_.evidence(counts_); }
  // Against others: the new one's lead in the share of points, and in HP a round.
  [[nodiscard]] Estimate lead_in_points() const { return points_lead_.mean(0.5); }
  [[nodiscard]] Estimate lead_in_hp() const { return hp_lead_.mean(); }
  [[nodiscard]] bool has_differences() const { return hp_lead_.size() > 0; }

 private:
  [[nodiscard]] bool is_whole(const Score& pair) const { return 2 * pair.rounds() == half_points_; }

  void add_difference(const Score& newer, const Score& older) {
    const std::int64_t lead = newer.half_points.sum() - older.half_points.sum();
    ++counts_[half_points_ + lead];
    points_lead_.add(lead, newer.rounds());
    hp_lead_.add(newer.hp_margin.sum() - older.hp_margin.sum(), newer.rounds());
  }

  Sprt test_;
  Method method_;
  std::int64_t half_points_;          // In a pair.
  std::vector<std::int64_t> counts_;  // By half points.
  std::optional<Score> newer_;
  Sample points_lead_;
  Sample hp_lead_;
};

}  // namespace icebreaker
