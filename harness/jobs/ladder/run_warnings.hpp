// What a run's games give reason to warn of, in memory that does not grow with their number.
#pragma once

#include <map>

#include "harness/base/tables/table.hpp"
#include "harness/runs/runner/game.hpp"

namespace icebreaker {

class RunWarnings {
 public:
  void add(const GameOrder& order, const GameRecord& record);

  // Whether a warning or a fault sends the user to a log.
  [[nodiscard]] bool need_logs() const { return need_logs_; }
  [[nodiscard]] std::vector<std::string> warnings(const fs::path& logs) const;

 private:
  struct Tally {
    Warning first;
    std::int64_t games = 0;
  };

  std::map<std::pair<std::string, std::string>, Tally> tallies_;  // By player and deed.
  bool need_logs_ = false;
};

// Such as "1 game" and "2 games".
std::string games_text(std::int64_t count);

Table warnings_table(const std::vector<std::string>& warnings);

}  // namespace icebreaker
