#include "harness/game/sandbox/bubblewrap.hpp"

#include <mntent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "harness/base/support/process.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Arguments = std::vector<std::string>;

// What it said, if it failed.
std::optional<std::string> failure_of(Arguments command, const Arguments& mounts,
                                      const fs::path& scratch) {
  command.insert(command.end(), {"--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"});
  command.insert(command.end(), mounts.begin(), mounts.end());
  command.insert(command.end(), {"--unshare-net", find_program("true", "coreutils")});
  Process trial({.command = command, .folder = "/", .log = scratch / "log"});
  trial.wait(std::chrono::minutes(1));
  if (trial.succeeded()) return std::nullopt;
  return log_ending(scratch / "log");
}

Bubblewrap find_bubblewrap() {
  Arguments command;
  try {
    command = {find_program("bwrap", "bubblewrap")};
  } catch (const InputError& missing) {
    return {.failure = missing.what()};
  }
  command.insert(command.end(),
                 {"--unshare-pid", "--as-pid-1", "--unshare-ipc", "--cap-drop", "ALL"});
  // In a user namespace, root could not reach the files of other users.
  std::vector<Arguments> ways{{"--unshare-user"}};
  if (geteuid() == 0) ways.insert(ways.begin(), {"--cap-add", "CAP_DAC_OVERRIDE"});
  std::string said;
  for (Arguments& way : ways) {
    way.insert(way.begin(), command.begin(), command.end());
    const std::optional<std::string> failure = failure_of(way, {}, ScratchFolder().path());
    if (!failure) return {way};
    said = *failure;
  }
  return {.failure = concat("bubblewrap needs user namespaces, and said ", in_quotes(said),
                            ". Docker allows them with --security-opt seccomp=unconfined "
                            "--security-opt apparmor=unconfined --security-opt "
                            "systempaths=unconfined.")};
}

// An overlay does not show what is mounted inside its folder.
bool has_mounts_below(const fs::path& folder) {
  static const std::vector<fs::path> mount_points = [] {
    std::vector<fs::path> points;
    const std::unique_ptr<FILE, int (*)(FILE*)> table(setmntent("/proc/self/mounts", "r"),
                                                      endmntent);
    while (const mntent* mount = table ? getmntent(table.get()) : nullptr)
      points.emplace_back(mount->mnt_dir);
    return points;
  }();
  return std::ranges::any_of(mount_points, [&](const fs::path& point) {
    return point != folder && is_inside(point, folder);
  });
}

// In a user namespace, an overlay cannot change what has another owner or another group. Only the
// nearest entries are looked at, since a copy would not reach the others either.
bool is_all_ours(const fs::path& folder) {
  constexpr int most_entries = 2000;
  int entries = 0;
  for (std::deque<fs::path> open{folder}; !open.empty() && entries < most_entries;
       open.pop_front()) {
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(open.front(), unreadable)) {
      struct stat status {};
      if (is_hidden(entry) || lstat(entry.path().c_str(), &status) != 0) continue;
      if (status.st_uid != geteuid() || status.st_gid != getegid()) return false;
      if (++entries == most_entries) break;
      if (S_ISDIR(status.st_mode) && !is_python_environment(entry)) open.push_back(entry);
    }
  }
  return true;
}

}  // namespace

const Bubblewrap& bubblewrap() {
  static const Bubblewrap found = find_bubblewrap();
  return found;
}

bool can_overlay(const fs::path& folder) {
  struct stat status {};
  if (bubblewrap().command.empty() || stat(folder.c_str(), &status) != 0) return false;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (bubblewrap().command.back() == "--unshare-user") {
    static std::map<fs::path, bool> ours;
    if (!ours.contains(folder)) ours[folder] = is_all_ours(folder);
    if (!ours[folder]) return false;
  }
  if (has_mounts_below(fs::canonical(folder))) return false;
  static std::map<dev_t, bool> by_device;
  if (const auto known = by_device.find(status.st_dev); known != by_device.end())
    return known->second;
  const ScratchFolder scratch;
  const fs::path& base = scratch.path();
  for (const char* part : {"changes", "work", "view"}) make_folder(base / part);
  return by_device[status.st_dev] = !failure_of(
             bubblewrap().command,
             {"--overlay-src", folder, "--overlay", base / "changes", base / "work", base / "view"},
             base);
}

}  // namespace icebreaker
