#pragma once

#include <string>

#include "harness/base/support/files.hpp"

namespace icebreaker {

// What a bot prints in one game, in fixed memory. Past the limit, the beginning and the end are
// kept, since the end has the stack trace.
class BotOutput {
 public:
  void add(std::string_view bytes);
  [[nodiscard]] std::string text() const;

 private:
  std::string head_;
  std::string tail_;
  std::int64_t size_ = 0;
};

// Adds a game's output in one piece, so that games that run side by side do not mix. A log that is
// full says so once, and takes no more. Throws InputError.
void add_to_log(const fs::path& log, const std::string& heading, const std::string& output);

}  // namespace icebreaker
