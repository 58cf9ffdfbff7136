#include "harness/base/stats/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace icebreaker {

namespace {

constexpr double one_tail = 0.025;

// The true mean, by variance_if(), that is `deviations` standard errors below this one.
double lowest_share(double mean, double variance, double units, double deviations) {
  if (mean == 0) return 0;
  const double pull = deviations * deviations / units;
  const double half_b = mean + pull * std::min(1.0, mean + variance / mean) / 2;
  return (half_b - std::sqrt(half_b * half_b - (1 + pull) * mean * mean)) / (1 + pull);
}

// How far the true mean may be from the one seen, towards a limit that is `room` away. `slope` is
// how fast the variance grows that way, since a sample that has too few of a long tail's values
// understates the mean and the variance together.
double reach_towards(double room, double variance, double slope, double units) {
  const double t = boost::math::quantile(boost::math::students_t(units - 1), 1 - one_tail);
  const double student = t * std::sqrt(variance / (units - 1));
  // The score interval, in which the variance at a distance d is variance + slope * d - d * d.
  const double pull = 1 / (1 + units / (normal_95 * normal_95));
  const double half_b = pull * std::min(slope, room) / 2;
  const double score = half_b + std::sqrt(half_b * half_b + pull * variance);
  const double unseen_share = 1 - std::pow(one_tail, 1 / units);
  return std::max(0.0, std::min(room, std::max({student, score, unseen_share * room})));
}

}  // namespace

Estimate Estimate::times(double factor) const {
  return {value * factor, std::min(low * factor, high * factor),
          std::max(low * factor, high * factor)};
}

double variance_if(double true_mean, double mean, double variance) {
  const auto below = [&](double lower, double seen) {
    return seen == 0 ? 0 : lower * (std::min(1.0, seen + variance / seen) - lower);
  };
  return true_mean <= mean ? below(true_mean, mean) : below(1 - true_mean, 1 - mean);
}

void Sample::add(std::int64_t sum, std::int64_t count, Origin origin) {
  ++clusters_;
  if (origin == Origin::independent) ++units_;
  size_ += count;
  sum_ += sum;
  double sum_power = 1;
  for (auto& row : products_) {
    double product = sum_power;
    for (double& total : row) {
      total += product;
      product *= static_cast<double>(count);
    }
    sum_power *= static_cast<double>(sum);
  }
}

void Sample::add(const Sample& more) {
  clusters_ += more.clusters_;
  units_ += more.units_;
  size_ += more.size_;
  sum_ += more.sum_;
  for (int i = 0; i <= highest_power; ++i) {
    for (int j = 0; j <= highest_power; ++j) products_[i][j] += more.products_[i][j];
  }
}

double Sample::average() const {
  return size_ == 0 ? 0 : static_cast<double>(sum_) / static_cast<double>(size_);
}

// The binomial expansion of (sum - average * count)^power.
double Sample::moment(int power) const {
  if (size_ == 0) return 0;
  double total = 0;
  double factor = 1;
  for (int j = 0; j <= power; ++j) {
    total += factor * products_[power - j][j];
    factor *= -average() * (power - j) / (j + 1);
  }
  const auto clusters = static_cast<double>(clusters_);
  return total / clusters / std::pow(static_cast<double>(size_) / clusters, power);
}

double Sample::variance() const { return std::max(0.0, moment(2)); }

Estimate Sample::mean(Limits limits) const {
  const double mean = average();
  if (units_ < 2) return {mean, std::min(mean, limits.low), std::max(mean, limits.high)};
  const auto units = static_cast<double>(units_);
  const double slope = variance() == 0 ? 0 : moment(3) / variance();
  return {mean, mean - reach_towards(mean - limits.low, variance(), -slope, units),
          mean + reach_towards(limits.high - mean, variance(), slope, units)};
}

Estimate Sample::share(int highest_of) const {
  if (units_ == 0) return {average(), 0, 1};
  const double mean = average();
  const auto units = static_cast<double>(units_);
  const double deviations = boost::math::quantile(boost::math::normal(), 1 - one_tail / highest_of);
  return {mean, lowest_share(mean, variance(), units, deviations),
          1 - lowest_share(1 - mean, variance(), units, normal_95)};
}

}  // namespace icebreaker
