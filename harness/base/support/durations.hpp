#pragma once

#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <numeric>

namespace icebreaker {

// Counts of durations, in buckets at most 6% wide, in fixed memory.
class Durations {
 public:
  static constexpr int fraction_bits = 4;
  static constexpr int bucket_count = 40 << fraction_bits;  // Up to more than an hour.

  static std::size_t bucket_of(std::chrono::nanoseconds duration) {
    const auto ns = static_cast<std::uint64_t>(std::max<std::int64_t>(duration.count(), 0));
    const int shift = std::max(0, static_cast<int>(std::bit_width(ns)) - fraction_bits - 1);
    return std::min<std::uint64_t>((shift << fraction_bits) + (ns >> shift), bucket_count - 1);
  }

  void add(std::chrono::nanoseconds duration) { ++counts[bucket_of(duration)]; }
  void add(const Durations& more) {
    for (int bucket = 0; bucket < bucket_count; ++bucket) counts[bucket] += more.counts[bucket];
  }

  [[nodiscard]] std::int64_t size() const {
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
  }

  // The upper edge of the bucket in which this share of the durations is reached.
  [[nodiscard]] double percentile_ms(double share) const {
    const double wanted = share * static_cast<double>(size());
    int bucket = 0;
    for (std::int64_t seen = 0; static_cast<double>(seen) < wanted; ++bucket)
      seen += counts[bucket];
    const int shift = std::max(0, (bucket >> fraction_bits) - 1);
    return static_cast<double>(std::int64_t{bucket - (shift << fraction_bits)} << shift) / 1e6;
  }

  std::array<std::int64_t, bucket_count> counts{};
};

}  // namespace icebreaker
