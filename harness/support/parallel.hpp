#pragma once

#include <sched.h>

#include <atomic>
#include <future>
#include <vector>

namespace icebreaker {

// Those that we may use, which in a container or under Slurm is fewer than the machine has.
inline int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// make(0) to make(count - 1), on this many threads. An exception in any is thrown here.
template <class Make>
auto make_in_parallel(int count, int jobs, Make make) {
  std::vector<decltype(make(0))> results(count);
  std::atomic<int> next = 0;
  std::vector<std::future<void>> workers;
  workers.reserve(jobs);
  for (int job = 0; job < std::min(jobs, count); ++job) {
    workers.push_back(std::async(std::launch::async, [&] {
      for (int i = next++; i < count; i = next++) results[i] = make(i);
    }));
  }
  for (std::future<void>& worker : workers) worker.get();
  return results;
}

}  // namespace icebreaker
