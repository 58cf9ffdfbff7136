// Functions that give the same bits on every platform, which the C library's do not promise.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>
#include <numeric>
#include <span>

#include "simulator/random.hpp"

namespace icebreaker {

// For x > 0, to about twelve digits.
inline double natural_log(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int power = 23; power >= 1; power -= 2) series = series * z * z + 1.0 / power;
  return 2 * z * series + exponent * std::numbers::ln2;
}

inline constexpr int exponent_bias = 1023;
inline constexpr double largest_exponent = 700;
inline constexpr std::array<double, 8> series_factorials{5040, 720, 120, 24, 6, 2, 1, 1};

// To about eight digits. It levels off beyond 700 either way, and takes NaN as very low.
inline double exponential(double x) {
  x = std::min(largest_exponent, std::max(-largest_exponent, x));
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is positive, and lround is a library call.
  const auto biased = static_cast<std::uint64_t>(x * std::numbers::log2e + exponent_bias + 0.5);
  const double rest = x - (static_cast<double>(biased) - exponent_bias) * std::numbers::ln2;
  double series = 0;
  for (const double factorial : series_factorials) series = series * rest + 1 / factorial;
  return series * std::bit_cast<double>(biased << 52);
}

inline double hyperbolic_tangent(double x) { return 1 - 2 / (exponential(2 * x) + 1); }

inline double logistic(double x) { return 1 / (1 + exponential(-x)); }

// Mean 0 and variance 1, by Marsaglia's polar method.
inline double gaussian(Random& random) {
  while (true) {
    const double x = 2 * random.fraction() - 1;
    const double y = 2 * random.fraction() - 1;
    const double square = x * x + y * y;
    if (square > 0 && square < 1) return x * std::sqrt(-2 * natural_log(square) / square);
  }
}

// A position drawn in proportion to its weight. At least one weight must be above 0.
template <class Weights>
int draw_weighted(const Weights& weights, Random& random) {
  double total = 0;
  for (const double weight : weights) total += weight;
  double left = random.fraction() * total;
  int chosen = 0;
  for (int i = 0; i < std::ssize(weights) && left >= 0; ++i) {
    if (weights[i] > 0) chosen = i;
    left -= weights[i];
  }
  return chosen;
}

// The same draw, a block at a time and with no branch to mispredict.
template <std::size_t count>
requires(count % 8 == 0) int draw_weighted(const std::array<float, count>& weights,
                                           Random& random) {
  constexpr std::size_t block = 8;
  // Each counts the running sums that the draw has passed. It never passes the last of them.
  const auto passed = [](const auto& sums, double drawn) {
    return std::ranges::count_if(sums,
                                 [&](double sum) { return (sum <= drawn) & (sum < sums.back()); });
  };
  std::array<double, count / block + 1> starts{};
  for (std::size_t i = 0; i < count / block; ++i)
    starts[i + 1] =
        starts[i] + std::accumulate(&weights[i * block], &weights[i * block] + block, 0.0);
  const double drawn = random.fraction() * starts.back();
  const std::size_t chosen = passed(std::span(starts).template subspan<1>(), drawn);
  std::array<double, block> sums;
  std::inclusive_scan(&weights[chosen * block], &weights[chosen * block] + block, sums.begin(),
                      std::plus(), 0.0);
  return static_cast<int>(chosen * block + passed(sums, drawn - starts[chosen]));
}

}  // namespace icebreaker
