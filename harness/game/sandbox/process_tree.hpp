#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <vector>

namespace icebreaker {

// The processes below one, parents first. The count stops soon after either of a bot's limits.
struct ProcessTree {
  explicit ProcessTree(pid_t root);

  // What they have resident, but for mapped files. It counts a page that they share once for each.
  [[nodiscard]] std::int64_t memory_at_most() const;
  // The same with shared pages counted once, which takes far longer to find out.
  [[nodiscard]] std::int64_t memory() const;

  std::vector<pid_t> processes;
  int threads = 0;
};

// Of all its threads. Zero if it is gone.
std::chrono::nanoseconds processor_time_of(pid_t process);
// Of the children that it has waited for, to the nearest tick.
std::chrono::nanoseconds processor_time_of_ended_children(pid_t process);

// The sum of these "Name: 123 kB" lines of /proc/PID/FILE, in bytes.
std::int64_t bytes_listed(pid_t process, const char* file,
                          std::initializer_list<const char*> names);

}  // namespace icebreaker
