#include "harness/cli/console.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "harness/base/support/interrupt.hpp"
#include "harness/game/pybots/caller.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using namespace std::chrono_literals;

std::FILE* result_stream = stdout;

void to_standard_error(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

using Clock = std::chrono::steady_clock;

bool status_is_visible = false;

void clear_status() {
  if (std::exchange(status_is_visible, false)) to_standard_error("\r\033[K");
}

class StatusLine {
 public:
  void operator()(const Progress& progress) {
    const auto now = Clock::now();
    if (now < next_) return;
    next_ = now + (terminal_ || Caller::find() != nullptr ? 250ms : 5000ms);
    const auto& [unit, done, total, status, most_time_left] = progress;
    std::string line = fmt::format("{} {}{}: {}", unit, done,
                                   total ? fmt::format(" of {}", *total) : "", status());
    std::optional<std::chrono::duration<double>> left = most_time_left;
    if (std::exchange(last_total_, total) != total || std::exchange(last_done_, done) > done ||
        done_at_first_ < 0) {
      done_at_first_ = last_done_ = done;
      first_shown_ = now;
    } else if (total && done > done_at_first_ + 1) {
      const auto needed = (now - first_shown_) * (static_cast<double>(*total - done) /
                                                  static_cast<double>(done - done_at_first_));
      if (!left || needed < *left) left = needed;
    }
    if (left) line += fmt::format(", about {:.0f} s to go", std::max(left->count(), 0.0));
    if (Caller* caller = Caller::find()) {
      if (!caller->tell(Caller::Topic::status, line)) throw Interrupted();
      return;
    }
    to_standard_error(terminal_ ? "\r" + line + "\033[K" : line + "\n");
    status_is_visible = terminal_;
  }

 private:
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point next_ = Clock::now() + 500ms;
  // From the first line of this part of the job, because journalled games take no time.
  Clock::time_point first_shown_;
  std::int64_t done_at_first_ = -1;
  std::int64_t last_done_ = 0;
  std::optional<std::int64_t> last_total_;
};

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
  clear_status();
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), result_stream));
}

std::string tables_text(const std::vector<Table>& tables) {
  std::string text;
  for (const Table& table : tables) {
    if (!table.rows.empty()) text += (text.empty() ? "" : "\n") + table_text(table);
  }
  return text;
}

void print_tables(const std::vector<Table>& tables) { print(tables_text(tables)); }

void finish_output() {
  if ((std::fflush(result_stream) != 0 || std::ferror(result_stream) != 0) && errno != EPIPE) {
    throw InputError("Cannot write the results to standard output. Is the disk full?");
  }
}

void tell(const std::string& line) {
  if (Caller* caller = Caller::find(); caller != nullptr && caller->tell(Caller::Topic::note, line))
    return;
  clear_status();
  static_cast<void>(std::fflush(result_stream));
  to_standard_error(line + "\n");
}

void warn(const std::string& line) { tell("Warning: " + line); }

JobControl console() { return {tell, StatusLine()}; }

}  // namespace icebreaker
