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

// Wilson's score interval (1927), which stays honest at 0% and 100%.
Estimate proportion(std::int64_t successes, std::int64_t trials);

// Whole numbers, summed exactly so that their order does not matter.
class Sample {
 public:
  void add(std::int64_t value) { add({1, value, static_cast<double>(value * value)}); }
  void add(const Sample& more);

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::int64_t sum() const { return sum_; }
  // Student's t interval. With fewer than two values it is endless.
  [[nodiscard]] Estimate mean(double scale = 1) const;

  Sample() = default;

 private:
  Sample(std::int64_t size, std::int64_t sum, double squares)
      : size_(size), sum_(sum), squares_(squares) {}

  std::int64_t size_ = 0;
  std::int64_t sum_ = 0;
  double squares_ = 0;
};

}  // namespace icebreaker
