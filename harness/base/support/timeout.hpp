#pragma once

#include <chrono>

namespace icebreaker {

// A time limit that stands still while the job is suspended, by Ctrl-Z or by a scheduler. Ask it at
// least twice a second: a much longer silence is taken for a suspension.
class Timeout {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Timeout(Clock::duration allowed = {}) : allowed_(allowed) {}

  Clock::duration elapsed(Clock::time_point now = Clock::now()) {
    if (now - asked_at_ < shortest_suspension) elapsed_ += now - asked_at_;
    asked_at_ = now;
    return elapsed_;
  }
  bool expired() { return elapsed() >= allowed_; }

 private:
  static constexpr std::chrono::seconds shortest_suspension{1};

  Clock::duration allowed_;
  Clock::duration elapsed_{};
  Clock::time_point asked_at_ = Clock::now();
};

}  // namespace icebreaker
