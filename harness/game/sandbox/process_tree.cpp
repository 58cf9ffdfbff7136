#include "harness/game/sandbox/process_tree.hpp"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "harness/game/sandbox/bot_limits.hpp"

namespace icebreaker {
namespace {

std::filesystem::path proc_folder(pid_t process) { return "/proc/" + std::to_string(process); }

}  // namespace

ProcessTree::ProcessTree(pid_t root) {
  const auto add_children_of = [&](pid_t parent) {
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(proc_folder(parent) / "task", gone), end;
         thread != end && threads <= bot_limit::threads; thread.increment(gone)) {
      threads += parent == root ? 0 : 1;
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) processes.push_back(child);
    }
  };
  add_children_of(root);
  for (std::size_t i = 0; i < processes.size() && i <= bot_limit::processes; ++i)
    add_children_of(processes[i]);
}

std::int64_t ProcessTree::memory_at_most() const {
  std::int64_t bytes = 0;
  for (const pid_t process : processes)
    bytes += bytes_listed(process, "status", {"RssAnon:", "RssShmem:", "VmSwap:"});
  return bytes;
}

std::int64_t ProcessTree::memory() const {
  std::int64_t bytes = 0;
  for (const pid_t process : processes) {
    const std::int64_t share =
        bytes_listed(process, "smaps_rollup", {"Pss_Anon:", "Pss_Shmem:", "SwapPss:"});
    bytes += share > 0 ? share : bytes_listed(process, "status", {"RssAnon:"});
  }
  return bytes;
}

std::chrono::nanoseconds processor_time_of(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

std::chrono::nanoseconds processor_time_of_ended_children(pid_t process) {
  std::string line;
  std::getline(std::ifstream(proc_folder(process) / "stat"), line, '\0');
  // cutime and cstime are the 16th and 17th fields. The 2nd is a name, in brackets.
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string skipped;
  for (int field = 3; field < 16; ++field) fields >> skipped;
  std::int64_t user = 0;
  std::int64_t system = 0;
  fields >> user >> system;
  return std::chrono::nanoseconds(std::chrono::seconds(user + system)) / sysconf(_SC_CLK_TCK);
}

std::int64_t bytes_listed(pid_t process, const char* file,
                          std::initializer_list<const char*> names) {
  std::ifstream lines(proc_folder(process) / file);
  std::int64_t kilobytes = 0;
  for (std::string line; std::getline(lines, line);) {
    if (std::ranges::any_of(names, [&](const char* name) { return line.starts_with(name); }))
      kilobytes += std::stoll(line.substr(line.find(':') + 1));
  }
  return 1024 * kilobytes;
}

}  // namespace icebreaker
