#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>

namespace icebreaker {

// The processor time of calls on one thread, to within a tenth of a millisecond. Asking the kernel
// costs as much as several frames of a cheap game, so quick calls are timed by the steady clock.
class ProcessorTimer {
 public:
  using Clock = std::chrono::steady_clock;

  // `clock` is the thread's, or the process's.
  explicit ProcessorTimer(clockid_t clock = CLOCK_THREAD_CPUTIME_ID) : clock_(clock) {}

  void start(Clock::time_point now) {
    started_at_ = now;
    if (now - read_at_ < resolution) return;
    read_at_ = now;
    used_before_ = used();
  }

  [[nodiscard]] std::chrono::nanoseconds stop(Clock::time_point now) const {
    const std::chrono::nanoseconds passed = now - started_at_;
    return passed < resolution ? passed : std::clamp(used() - used_before_, {}, passed);
  }

 private:
  static constexpr std::chrono::microseconds resolution{100};

  [[nodiscard]] std::chrono::nanoseconds used() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  clockid_t clock_;
  Clock::time_point started_at_;
  Clock::time_point read_at_;
  std::chrono::nanoseconds used_before_{};
};

}  // namespace icebreaker
