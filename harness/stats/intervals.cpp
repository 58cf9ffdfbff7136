#include "harness/stats/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace icebreaker {

namespace {

// The lowest mean that the clusters could have, if those that were not seen all scored 0. At such a
// mean m their variance would be m * (mean square / mean) - m * m.
double lowest_share(double mean, double variance, double clusters) {
  if (mean == 0) return 0;
  const double pull = normal_95 * normal_95 / clusters;
  const double half_b = mean + pull * std::min(1.0, mean + variance / mean) / 2;
  return (half_b - std::sqrt(half_b * half_b - (1 + pull) * mean * mean)) / (1 + pull);
}

}  // namespace

void Sample::add(std::int64_t sum, std::int64_t count) {
  ++clusters_;
  size_ += count;
  sum_ += sum;
  sum_squares_ += static_cast<double>(sum * sum);
  count_squares_ += static_cast<double>(count * count);
  products_ += static_cast<double>(sum * count);
}

void Sample::add(const Sample& more) {
  clusters_ += more.clusters_;
  size_ += more.size_;
  sum_ += more.sum_;
  sum_squares_ += more.sum_squares_;
  count_squares_ += more.count_squares_;
  products_ += more.products_;
}

double Sample::average() const {
  return size_ == 0 ? 0 : static_cast<double>(sum_) / static_cast<double>(size_);
}

double Sample::variance() const {
  const double mean = average();
  const auto size = static_cast<double>(size_);
  const double residuals = sum_squares_ - 2 * mean * products_ + mean * mean * count_squares_;
  return std::max(0.0, residuals) * static_cast<double>(clusters_) / (size * size);
}

Estimate Sample::mean(double scale) const {
  const double mean = average();
  if (clusters_ < 2) return {mean * scale, -HUGE_VAL, HUGE_VAL};
  const auto freedom = static_cast<double>(clusters_ - 1);
  const double reach = boost::math::quantile(boost::math::students_t(freedom), 0.975) *
                       std::sqrt(variance() / freedom);
  return {mean * scale, (mean - reach) * scale, (mean + reach) * scale};
}

Estimate Sample::share() const {
  if (size_ == 0) return {0, 0, 1};
  const double mean = average();
  const auto clusters = static_cast<double>(clusters_);
  return {mean, lowest_share(mean, variance(), clusters),
          1 - lowest_share(1 - mean, variance(), clusters)};
}

double Sample::design_effect(int highest) const {
  if (size_ == 0) return 1;
  const auto clusters = static_cast<double>(clusters_);
  const double most = average() * (highest - average());
  // One cluster's worth of doubt goes to the worst case, in which its values are all alike.
  const double alike = most == 0 ? 1 : std::min(1.0, variance() / most + 1 / clusters);
  return std::max(1.0, alike * static_cast<double>(size_) / clusters);
}

}  // namespace icebreaker
