#include "harness/runs/runner/file_hashes.hpp"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>

#include "harness/lineup/catalogue/bot_file.hpp"

namespace icebreaker {
namespace {

using SystemTime = std::chrono::system_clock::time_point;

// Without what an editor, a bot or a ladder leaves there.
std::string hash_of_listing(const fs::path& folder, const fs::path& pattern) {
  std::string names = "/";
  if (access(folder.c_str(), R_OK) != 0 || !fs::is_directory(folder)) return names;
  for (const fs::path& entry : list_folder(folder)) {
    const std::string name = entry.filename();
    if (!is_hidden(entry) && name != "__pycache__" && !name.ends_with('~') && !holds_runs(entry) &&
        fnmatch(pattern.c_str(), name.c_str(), 0) == 0)
      names += name + "/";
  }
  return hash_of(names);
}

SystemTime time_of(const timespec& time) {
  return SystemTime(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec));
}

struct KnownFile {
  std::mutex mutex;  // So that two workers do not both read a large one.
  std::tuple<dev_t, ino_t, off_t, SystemTime> stamp;
  std::string hash;
  SystemTime seen_at;  // When it first had this hash.
};

KnownFile& known_file(const fs::path& path) {
  static std::mutex mutex;
  static std::map<std::string, KnownFile> files;
  const std::scoped_lock lock(mutex);
  return files[path];
}

fs::path folder_of(const Entrant& entrant) { return fs::path(entrant.code_file()).parent_path(); }

}  // namespace

bool is_a_pattern(const fs::path& path) {
  std::error_code no_path;
  return path.filename().native().find_first_of("*?[") != std::string::npos &&
         !fs::exists(path, no_path);
}

HashedFile hash_file(const fs::path& path, SystemTime since) {
  struct stat status {};
  if (is_a_pattern(path)) return {hash_of_listing(path.parent_path(), path.filename())};
  if (stat(path.c_str(), &status) != 0) return {};
  if (S_ISDIR(status.st_mode)) return {hash_of_listing(path, "*")};
  if (!S_ISREG(status.st_mode)) return {};
  KnownFile& known = known_file(path);
  const std::scoped_lock lock(known.mutex);
  const std::tuple stamp{status.st_dev, status.st_ino, status.st_size, time_of(status.st_ctim)};
  if (known.hash.empty() || stamp != known.stamp) {
    const SystemTime now = std::chrono::system_clock::now();
    const std::string hash = hash_of_file(path);
    known.stamp = stamp;
    if (std::exchange(known.hash, hash) != hash) known.seen_at = now;
  }
  // Either will do, since a file server's clock may be ahead of ours.
  return {known.hash, std::min(time_of(status.st_ctim), known.seen_at) > since};
}

fs::path path_of_loaded(const std::string& name, const Entrant& entrant) {
  return normal_path(folder_of(entrant) / name);
}

std::string name_of_loaded(const fs::path& path, const Entrant& entrant, const fs::path& project) {
  const bool is_near = is_inside(path, project) || is_inside(path, folder_of(entrant)) ||
                       (is_inside(path, fs::current_path()) && fs::current_path() != "/");
  return is_near ? path.lexically_relative(folder_of(entrant)) : path;
}

bool is_library(const std::string& name) {
  const auto mentions = [&](const char* part) { return name.find(part) != std::string::npos; };
  const bool is_installed = name.starts_with('/') && (mentions("/lib/") || mentions("/share/"));
  return is_installed || is_in_python_packages(name) || is_bot_file(name) ||
         mentions("/python/icebreaker") || name.ends_with("/FightingICE.jar");
}

}  // namespace icebreaker
