#pragma once

#include <sched.h>

namespace icebreaker {

// Those that we may use, which in a container or under Slurm is fewer than the machine has.
inline int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace icebreaker
