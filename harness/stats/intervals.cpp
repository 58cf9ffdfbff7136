#include "harness/stats/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace icebreaker {

Estimate proportion(std::int64_t successes, std::int64_t trials) {
  if (trials == 0) return {0, 0, 1};
  const auto n = static_cast<double>(trials);
  const double p = static_cast<double>(successes) / n;
  const double pull = normal_95 * normal_95 / n;
  const double centre = (p + pull / 2) / (1 + pull);
  const double reach = normal_95 * std::sqrt(p * (1 - p) / n + pull / (4 * n)) / (1 + pull);
  return {p, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

void Sample::add(const Sample& more) {
  size_ += more.size_;
  sum_ += more.sum_;
  squares_ += more.squares_;
}

Estimate Sample::mean(double scale) const {
  const auto n = static_cast<double>(size_);
  const double mean = size_ == 0 ? 0 : static_cast<double>(sum_) / n;
  if (size_ < 2) return {mean * scale, -HUGE_VAL, HUGE_VAL};
  const double variance = std::max(0.0, squares_ - n * mean * mean) / (n - 1);
  const double reach =
      boost::math::quantile(boost::math::students_t(n - 1), 0.975) * std::sqrt(variance / n);
  return {mean * scale, (mean - reach) * scale, (mean + reach) * scale};
}

}  // namespace icebreaker
