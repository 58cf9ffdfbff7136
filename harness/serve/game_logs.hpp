#pragma once

#include "harness/pyftg/requests.hpp"
#include "harness/referee/game_result.hpp"
#include "harness/support/files.hpp"

namespace icebreaker {

// Writes log/replay, log/point and log/style, under the official names. Several servers may share
// the folder: a second game within one second gets a number after its time.
class GameLogs {
 public:
  explicit GameLogs(fs::path folder) : folder_(std::move(folder)) {}

  // A game without all its rounds' results leaves only its replay.
  void write(const PerSide<std::string>& players, const Matchup& matchup, const Replay& replay,
             const GameResult& result);

 private:
  // Returns the players and the time, having claimed the replay's name.
  std::string claim_name(const PerSide<std::string>& players, std::string_view prefix);

  fs::path folder_;
  std::string last_name_;
  int repeats_ = 0;
};

}  // namespace icebreaker
