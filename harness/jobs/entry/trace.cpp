#include "harness/jobs/entry/trace.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "harness/base/support/process.hpp"

namespace icebreaker {
namespace {

// Rehearsal.java looks for this file on each thread that calls the bot.
constexpr std::string_view thread_marker = "/icebreaker-bot-thread";

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> openings) {
  return std::ranges::any_of(openings,
                             [&](std::string_view opening) { return text.starts_with(opening); });
}

// Under -xx, strace writes every byte as \xNN.
std::string decoded(std::string_view escaped) {
  constexpr std::size_t escape_size = 4;
  std::string text;
  for (; escaped.size() >= escape_size; escaped.remove_prefix(escape_size)) {
    text += static_cast<char>(std::stoi(std::string(escaped.substr(2, 2)), nullptr, 16));
  }
  return text;
}

std::vector<std::string> quoted_paths(const std::string& call) {
  std::vector<std::string> paths;
  std::istringstream rest(call);
  for (std::string skipped, path;
       std::getline(rest, skipped, '"') && std::getline(rest, path, '"');)
    paths.push_back(decoded(path));
  return paths;
}

}  // namespace

std::vector<std::string> trace_command(const fs::path& output) {
  return {find_program("strace", "strace"), "-f", "-qq",         "-xx", "--seccomp-bpf", "-e",
          "trace=%file,%process",           "-e", "signal=none", "-o",  output};
}

Conduct read_trace(std::string_view trace, const fs::path& working_folder,
                   const fs::path& own_folder, std::vector<fs::path> readable) {
  readable.insert(readable.end(), {"/proc", "/sys", "/lib", "/lib64", "/usr/lib", "/usr/share/java",
                                   "/etc", "/dev/random", "/dev/urandom"});
  Conduct conduct;
  std::set<int> bot_threads;
  std::istringstream lines{std::string(trace)};
  int thread = 0;
  for (std::string call; lines >> thread >> std::ws && std::getline(lines, call);) {
    const std::vector<std::string> paths = quoted_paths(call);
    if (!paths.empty() && paths.front() == thread_marker) bot_threads.insert(thread);
    if (!bot_threads.contains(thread)) continue;
    if (starts_with_any(call, {"clone", "fork", "vfork"})) ++conduct.threads_started;
    if (!starts_with_any(call, {"open", "creat", "mkdir", "rmdir", "unlink", "rename", "link",
                                "symlink", "truncate"}))
      continue;
    const bool only_reads = call.starts_with("open") && call.find("O_RDONLY") != std::string::npos;
    for (const std::string& name : paths) {
      const fs::path path = (working_folder / name).lexically_normal();
      if (is_inside(path, own_folder)) {
        if (path.filename().native().size() > conduct.longest_name.size())
          conduct.longest_name = path.filename();
      } else if (!only_reads || std::ranges::none_of(readable, [&](const fs::path& folder) {
                   return is_inside(path, folder);
                 })) {
        conduct.trespasses.push_back(name);
      }
    }
  }
  conduct.bot_threads = static_cast<int>(bot_threads.size());
  return conduct;
}

}  // namespace icebreaker
