#pragma once

#include "harness/base/stats/sprt.hpp"
#include "harness/jobs/ladder/standings.hpp"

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
  // game is left out, with its counterpart. A pair comes as Standings::last_pair() gives it.
  void add(std::span<const Score> pair) {
    if (method_ == Method::head_to_head) {
      if (is_whole(pair)) ++counts_[total_of(pair).half_points.sum()];
    } else if (!newer_) {
      newer_.emplace(pair.begin(), pair.end());
    } else {
      if (is_whole(*newer_) && is_whole(pair)) add_differences(*newer_, pair);
      newer_.reset();
    }
  }

  [[nodiscard]] Sprt::Outcome outcome() const { return test_.outcome(counts_); }
  [[nodiscard]] double log_likelihood_ratio() const { return test_.evidence(counts_); }
  // Against others: the new one's lead in the share of points, and in HP a round.
  [[nodiscard]] Estimate lead_in_points() const { return points_lead_.mean({-2, 2}).times(0.5); }
  [[nodiscard]] Estimate lead_in_hp() const { return hp_lead_.mean({-widest_lead_, widest_lead_}); }
  [[nodiscard]] bool has_differences() const { return hp_lead_.size() > 0; }
  [[nodiscard]] bool always_level() const {
    return points_lead_.sum() == 0 && points_lead_.variance() == 0;
  }

 private:
  static Score total_of(std::span<const Score> pair) {
    Score total;
    for (const Score& part : pair) total.add(part);
    return total;
  }

  [[nodiscard]] bool is_whole(std::span<const Score> pair) const {
    return 2 * total_of(pair).rounds() == half_points_;
  }

  void add_differences(std::span<const Score> newer, std::span<const Score> older) {
    ++counts_[half_points_ + total_of(newer).half_points.sum() - total_of(older).half_points.sum()];
    if (newer.size() != older.size()) return add_lead(total_of(newer), total_of(older));
    for (std::size_t i = 0; i < newer.size(); ++i) add_lead(newer[i], older[i]);
  }

  void add_lead(const Score& newer, const Score& older) {
    points_lead_.add(newer.half_points.sum() - older.half_points.sum(), newer.rounds());
    hp_lead_.add(newer.hp_margin.sum() - older.hp_margin.sum(), newer.rounds());
    widest_lead_ = std::max({widest_lead_, newer.margin_limits.high - older.margin_limits.low,
                             older.margin_limits.high - newer.margin_limits.low});
  }

  Sprt test_;
  Method method_;
  std::int64_t half_points_;          // In a pair.
  std::vector<std::int64_t> counts_;  // By half points.
  std::optional<std::vector<Score>> newer_;
  Sample points_lead_;
  Sample hp_lead_;
  double widest_lead_ = 0;  // In HP.
};

}  // namespace icebreaker
