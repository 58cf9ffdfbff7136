// Child processes that cannot outlive us, even after kill -9.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>
#include <optional>

#include "harness/base/support/descriptor.hpp"
#include "harness/base/support/files.hpp"

namespace icebreaker {

// Where a program is on PATH. Throws InputError, naming the Debian package, if it is nowhere.
fs::path find_program(const std::string& name, std::string_view package);

struct Launch {
  std::vector<std::string> command;  // The program's path, and its arguments.
  fs::path folder;
  fs::path log;                                    // Standard output and error are added to it.
  std::vector<int> descriptors;                    // The child's 3, 4 and so on.
  std::map<std::string, std::string> environment;  // Beside ours.
  bool inherits_environment = true;
  std::optional<int> output;  // In place of the log.
  // Its standard input, for a child that ends itself when that closes.
  std::optional<int> lifeline;
};

// Such as "exited with status 3", from what waitpid gives.
std::string ending_text(int status);

// The child is killed with this object. Without a lifeline, it also is when the thread that started
// it ends.
class Process {
 public:
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  // Returns whether it has ended. If so, what it left running is killed.
  bool wait(std::chrono::milliseconds timeout);
  // These two are for after it has ended.
  [[nodiscard]] bool succeeded() const { return status_ == 0; }
  [[nodiscard]] std::string ending() const { return ending_text(status_.value_or(0)); }

 private:
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace icebreaker
