#pragma once

#include "harness/base/support/files.hpp"
#include "harness/game/referee/game_result.hpp"

namespace icebreaker {

// Writes log/replay, log/point and log/style, under the official names. Several servers may share
// the folder: a second game within one second gets a number after its time.
class GameLogs {
 public:
  explicit GameLogs(fs::path folder) : folder_(std::move(folder)) {}

  // A file that would hold no frame or round is not written.
  void write(const PerSide<std::string>& players, const Matchup& matchup, const Replay& replay,
             const GameResult& result);

 private:
  struct Files {
    fs::path replay;
    fs::path points;
    fs::path styles;
  };

  Files free_names(const PerSide<std::string>& players, std::string_view prefix);

  fs::path folder_;
  std::string last_name_;
  int repeats_ = 0;
};

}  // namespace icebreaker
