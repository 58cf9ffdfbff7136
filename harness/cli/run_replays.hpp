// The replays of a run's games, whether this command played them or an earlier one did.
#pragma once

#include "harness/games/worker.hpp"
#include "harness/report/pages.hpp"

namespace icebreaker {

class RunReplays {
 public:
  // `asked_for` is --replays, or empty.
  RunReplays(const fs::path& run_folder, const fs::path& asked_for, Venue venue,
             Catalogue& catalogue);

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  // Under --replays, writes a journalled game's replay if it is not there: from the run's own copy,
  // or by playing the game again.
  void restore(const GameOrder& order, const GameRecord& record);
  // Adds the file to a game of the report, and to the first few the fight.
  void describe(const GameOrder& order, const GameRecord& record, Json& entry);

  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  [[nodiscard]] std::optional<GameRecord> recovered(const GameOrder& order,
                                                    const GameRecord& record);

  fs::path run_folder_;
  fs::path folder_;
  bool asked_for_;
  Venue venue_;
  Catalogue& catalogue_;
  std::unique_ptr<Worker> worker_;
  int embedded_ = 0;
  std::int64_t lost_ = 0;
  std::string first_lost_;
  std::vector<std::string> warnings_;
};

}  // namespace icebreaker
