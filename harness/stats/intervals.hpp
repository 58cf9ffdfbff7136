// Estimates with 95% confidence intervals, from plain counts.
#pragma once

#include <cstdint>

namespace icebreaker {

inline constexpr double normal_95 = 1.959963984540054;

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// Whole numbers that come in clusters, such as the rounds of a pair of games. Values in one cluster
// may be alike for any reason, so only the clusters are taken as independent.
class Sample {
 public:
  // One cluster, of `count` values with this sum.
  void add(std::int64_t sum, std::int64_t count = 1);
  void add(const Sample& more);

  [[nodiscard]] std::int64_t clusters() const { return clusters_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t sum() const { return sum_; }

  // Student's t interval. With fewer than two clusters it is endless.
  [[nodiscard]] Estimate mean(double scale = 1) const;
  // For values of 0 and 1. It is Wilson's score interval (1927) if no cluster is mixed, and
  // narrower as far as they are. So it stays honest at 0% and 100%.
  [[nodiscard]] Estimate share() const;
  // For values from 0 to `highest`: how many of them say as much as one independent value does.
  [[nodiscard]] double design_effect(int highest) const;

 private:
  [[nodiscard]] double average() const;
  // Of a cluster's mean.
  [[nodiscard]] double variance() const;

  std::int64_t clusters_ = 0;
  std::int64_t size_ = 0;
  std::int64_t sum_ = 0;
  double sum_squares_ = 0;
  double count_squares_ = 0;
  double products_ = 0;
};

}  // namespace icebreaker
