// The replays of a run's games, whether this command played them or an earlier one did.
#pragma once

#include "harness/jobs/ladder/highlights.hpp"
#include "harness/runs/report/fight_data.hpp"
#include "harness/runs/runner/worker.hpp"

namespace icebreaker {

class RunReplays {
 public:
  // `asked_for` is --replays, or empty.
  RunReplays(const fs::path& run_folder, const fs::path& asked_for, Venue venue,
             Catalogue& catalogue, Highlights highlights);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  // It is the run's own, so a game that is no longer a highlight is deleted there.
  [[nodiscard]] fs::path highlights_folder() const { return run_folder_ / "highlights"; }
  [[nodiscard]] const Highlights& highlights() const { return highlights_; }

  // Takes games in order of number.
  void add(const GameOrder& order, const GameRecord& record);
  // Adds the file to a game of the report, if it has one, and the fight if it is to be shown.
  void describe(const GameOrder& order, const GameRecord& record, bool show, Json& entry);

  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  // Under --replays, writes a journalled game's replay if it is not there: from the run's own copy,
  // or by playing the game again.
  void restore(const GameOrder& order, const GameRecord& record);
  [[nodiscard]] std::optional<GameRecord> recovered(const GameOrder& order,
                                                    const GameRecord& record);

  fs::path run_folder_;
  fs::path folder_;
  bool asked_for_;
  Venue venue_;
  Catalogue& catalogue_;
  std::unique_ptr<Worker> worker_;
  Highlights highlights_;
  std::optional<Reviewer> reviewer_;
  std::int64_t lost_ = 0;
  std::string first_lost_;
  std::vector<std::string> warnings_;
};

}  // namespace icebreaker
