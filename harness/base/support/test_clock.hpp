#pragma once

#include <chrono>
#include <cstdlib>
#include <optional>

#include "simulator/types.hpp"

namespace icebreaker {

// So that no test depends on the machine, ICEBREAKER_TEST_CLOCK replaces the clock that players are
// held to. Each of their calls then takes that many nanoseconds, and no frame waits for its time.
inline std::optional<std::chrono::nanoseconds> test_clock_step() {
  static const char* const step = std::getenv("ICEBREAKER_TEST_CLOCK");
  if (step == nullptr) return std::nullopt;
  return std::chrono::nanoseconds(std::strtoll(step, nullptr, 10));
}

// For those who keep the game's own time.
inline std::chrono::nanoseconds frame_length() {
  return std::chrono::nanoseconds(std::chrono::seconds(test_clock_step() ? 0 : 1)) /
         frames_per_second;
}

}  // namespace icebreaker
