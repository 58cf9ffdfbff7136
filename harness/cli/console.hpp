#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "harness/tables/table.hpp"

namespace icebreaker {

// Call it first. A closed standard stream would give its number to the next file that is opened.
void guard_standard_streams();
// From now on only print() reaches standard output. What a bot prints goes to standard error.
void reserve_standard_output();

// To standard output, as it is.
void print(std::string_view text);
// Those that have rows.
void print_tables(const std::vector<Table>& tables);
// Throws InputError if standard output could not take it all.
void finish_output();

// A line to standard error.
void tell(const std::string& line);
void warn(const std::string& line);

// A status line on standard error: rewritten in place on a terminal, and now and then elsewhere.
class Progress {
 public:
  // Without a total, only the clock ends it.
  explicit Progress(std::optional<std::int64_t> total, const char* unit = "Game");
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  [[nodiscard]] bool due() const { return Clock::now() >= next_; }
  void show(std::int64_t done, const std::string& status,
            std::optional<std::chrono::duration<double>> most_time_left = {});
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<std::int64_t> total_;
  const char* unit_;
  Clock::time_point next_;
  // From the first line shown, because journalled games take no time.
  Clock::time_point first_shown_;
  std::int64_t done_at_first_ = -1;
  bool terminal_;
  bool visible_ = false;
};

}  // namespace icebreaker
