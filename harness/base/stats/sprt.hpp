// The generalised sequential probability ratio test, as chess programmers use it.
//
// One observation is the score over a pair of games with sides swapped, so rounds that share a
// seed, an opening or a learned model are not taken as independent.
#pragma once

#include <cstdint>
#include <span>

namespace icebreaker {

struct Sprt {
  enum class Outcome : std::uint8_t { inconclusive, better, not_better };

  double elo0 = 0;  // "Not better" means a lead of no more than this,
  double elo1 = 0;  // and "better" of at least this.
  double error_rate = 0.05;
  // How far a lead moves the mean score from a half, where 1 is for games between the two.
  double leverage = 1;

  // counts[k] pairs scored k / (counts.size() - 1) of the points.
  [[nodiscard]] double log_likelihood_ratio(std::span<const std::int64_t> counts) const;
  // That ratio, with a twentieth of each hypothesis's rival given to a lead so large that nearly
  // every round goes one way. So a sweep is decided quickly, and the error rates stay as they are.
  [[nodiscard]] double evidence(std::span<const std::int64_t> counts) const;
  // The test stops when the evidence is this far from 0.
  [[nodiscard]] double bound() const;
  [[nodiscard]] Outcome outcome(std::span<const std::int64_t> counts) const;
  [[nodiscard]] double mean_for(double elo) const;
};

}  // namespace icebreaker
