// What a bot did inside a JVM, read from strace's output.
#pragma once

#include "harness/base/support/files.hpp"

namespace icebreaker {

// strace and its options, up to the command that it is to run.
std::vector<std::string> trace_command(const fs::path& output);

struct Conduct {
  int bot_threads = 0;  // The threads that said they run the bot's code.
  int threads_started = 0;
  std::vector<std::string> trespasses;  // Paths outside the bot's folder.
  std::string longest_name;
};

// The JVM itself reads on the bot's threads, from the system's folders and from `readable`.
Conduct read_trace(std::string_view trace, const fs::path& working_folder,
                   const fs::path& own_folder, std::vector<fs::path> readable);

}  // namespace icebreaker
