#pragma once

#include <algorithm>
#include <chrono>

namespace icebreaker {

// Ends a run between two laps, before one more as slow as the slowest would pass its time.
class TimeBox {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit TimeBox(Seconds allowed) : allowed_(allowed) {}

  // Call it as each lap ends.
  bool has_room_for_a_lap(Seconds elapsed) {
    slowest_ = std::max(slowest_, elapsed - last_);
    last_ = elapsed;
    return elapsed + slowest_ <= allowed_;
  }

 private:
  Seconds allowed_;
  Seconds last_{};
  Seconds slowest_{};
};

}  // namespace icebreaker
