// Seeded randomness that is the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>

namespace icebreaker {

// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
  }
  // From 0 to count - 1.
  constexpr int below(int count) {
    return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(count) >> 32);
  }
  // Both ends included.
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  // From 0 up to, but not including, 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  // As a seed, it goes on from here.
  [[nodiscard]] constexpr std::uint64_t position() const { return state_; }

  template <class Range>
  constexpr const auto& pick(const Range& options) {
    return options[below(static_cast<int>(options.size()))];
  }

 private:
  std::uint64_t state_;
};

// An independent seed for the numbered part of a seeded job.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t part) {
  return Random(Random(seed).next() + part).next();
}

}  // namespace icebreaker
