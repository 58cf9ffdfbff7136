#include "harness/cli/console.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using namespace std::chrono_literals;

std::FILE* result_stream = stdout;

void to_standard_error(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace

void guard_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Read-only, so that writing results to it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void reserve_standard_output() {
  std::FILE* reserved = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  if (reserved == nullptr)
    throw InputError(
        "Standard output is closed, so the results would be lost. Redirect it to a file, or to "
        "/dev/null.");
  result_stream = reserved;
  dup2(STDERR_FILENO, STDOUT_FILENO);
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, 0));
}

void print(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), result_stream));
}

void print_tables(const std::vector<Table>& tables) {
  const char* separator = "";
  for (const Table& table : tables) {
    if (!table.rows.empty()) print(std::exchange(separator, "\n") + table_text(table));
  }
}

void finish_output() {
  if ((std::fflush(result_stream) != 0 || std::ferror(result_stream) != 0) && errno != EPIPE) {
    throw InputError("Cannot write the results to standard output. Is the disk full?");
  }
}

void tell(const std::string& line) {
  static_cast<void>(std::fflush(result_stream));
  to_standard_error(line + "\n");
}

void warn(const std::string& line) { tell("Warning: " + line); }

Progress::Progress(std::optional<std::int64_t> total, const char* unit)
    : total_(total),
      unit_(unit),
      next_(Clock::now() + 500ms),
      terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::int64_t done, const std::string& status,
                    std::optional<std::chrono::duration<double>> most_time_left) {
  const auto now = Clock::now();
  next_ = now + (terminal_ ? 250ms : 5000ms);
  std::string line =
      fmt::format("{} {}{}: {}", unit_, done, total_ ? fmt::format(" of {}", *total_) : "", status);
  std::optional<std::chrono::duration<double>> left = most_time_left;
  if (done_at_first_ < 0) {
    done_at_first_ = done;
    first_shown_ = now;
  } else if (total_ && done > done_at_first_ + 1) {
    const auto needed = (now - first_shown_) * (static_cast<double>(*total_ - done) /
                                                static_cast<double>(done - done_at_first_));
    if (!left || needed < *left) left = needed;
  }
  if (left) line += fmt::format(", about {:.0f} s to go", std::max(left->count(), 0.0));
  to_standard_error(terminal_ ? "\r" + line + "\033[K" : line + "\n");
  visible_ = terminal_;
}

void Progress::clear() {
  if (std::exchange(visible_, false)) to_standard_error("\r\033[K");
}

}  // namespace icebreaker
