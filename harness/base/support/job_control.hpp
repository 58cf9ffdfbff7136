// How a long job reports to its caller, and is stopped. Jobs never print.
#pragma once

#include <chrono>
#include <optional>
#include <stop_token>

#include "harness/base/support/notify.hpp"

namespace icebreaker {

struct Progress {
  std::string_view unit;  // Such as "Game".
  std::int64_t done = 0;
  std::optional<std::int64_t> total;    // None if only the clock ends the job.
  std::function<std::string()> status;  // Made only if it is wanted. It lasts for this call.
  std::optional<std::chrono::duration<double>> most_time_left;
};

// The callbacks may come on any of the job's threads, one at a time.
struct JobControl {
  Notify notify = [](const std::string& /*line*/) {};
  std::function<void(const Progress&)> on_progress = [](const Progress& /*progress*/) {};
  // A job that is asked to stop throws Interrupted, and can be resumed.
  std::stop_token stop;

  void warn(const std::string& line) const { notify("Warning: " + line); }
};

}  // namespace icebreaker
