// Estimates with 95% confidence intervals, from plain counts.
#pragma once

#include <array>
#include <cstdint>

namespace icebreaker {

inline constexpr double normal_95 = 1.959963984540054;

// The bounds need not be equally far from the value.
struct Estimate {
  [[nodiscard]] Estimate times(double factor) const;

  double value = 0;
  double low = 0;
  double high = 0;
};

// The least and the most that a value can be.
struct Limits {
  double low = 0;
  double high = 0;
};

// Of values from 0 to 1 that were seen to have this mean and variance: their variance if the true
// mean is another, because values at 0, or else at 1, are commoner than was seen.
double variance_if(double true_mean, double mean, double variance);

// Whole numbers that come in clusters, such as the rounds of a game. Values in one cluster may be
// alike for any reason, so only the clusters are taken as independent.
class Sample {
 public:
  // A copy of an earlier cluster counts towards the value, and does not narrow the interval.
  enum class Origin : std::uint8_t { independent, copy };

  // One cluster, of `count` values with this sum.
  void add(std::int64_t sum, std::int64_t count = 1, Origin origin = Origin::independent);
  void add(const Sample& more);

  // The independent clusters.
  [[nodiscard]] std::int64_t units() const { return units_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t sum() const { return sum_; }
  // Of a cluster's mean.
  [[nodiscard]] double variance() const;

  // Student's interval, widened towards a long tail, and far enough to allow for clusters at either
  // limit that are too rare to have been seen. It stays within the limits, which one cluster spans.
  [[nodiscard]] Estimate mean(Limits limits) const;
  // For values of 0 and 1. It is Wilson's score interval (1927) if no cluster is mixed, and
  // narrower as far as they are. So it stays honest at 0% and 100%. If this is the highest of
  // several shares, the lower bound allows for that choice, by Bonferroni's rule.
  [[nodiscard]] Estimate share(int highest_of = 1) const;

 private:
  [[nodiscard]] double average() const;
  // The mean power of a cluster's distance from the average.
  [[nodiscard]] double moment(int power) const;

  static constexpr int highest_power = 3;

  std::int64_t clusters_ = 0;
  std::int64_t units_ = 0;
  std::int64_t size_ = 0;
  std::int64_t sum_ = 0;
  // [i][j] is the total of sum^i * count^j.
  std::array<std::array<double, highest_power + 1>, highest_power + 1> products_{};
};

}  // namespace icebreaker
