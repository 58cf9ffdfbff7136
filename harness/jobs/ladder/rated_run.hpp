// What the jobs that rate agents share: a folder, a journal, progress, results and a report.
#pragma once

#include "harness/base/support/scratch_folder.hpp"
#include "harness/jobs/ladder/jobs.hpp"
#include "harness/jobs/ladder/round_spool.hpp"
#include "harness/jobs/ladder/run_replays.hpp"
#include "harness/jobs/ladder/run_warnings.hpp"
#include "harness/jobs/ladder/summary.hpp"
#include "harness/runs/report/headline.hpp"
#include "harness/runs/runner/run_setup.hpp"

namespace icebreaker {

class RatedRun {
 public:
  struct Plan {
    std::string kind;
    Schedule schedule;
    std::int64_t games = 0;
    std::function<GameOrder(std::int64_t)> order;
    Manifest::Rating rating;         // Its games, if not all of them, and what only this job has.
    std::int64_t replays_kept = 40;  // Of the first games, unless --replays asks for all.
    bool needs_folder = true;        // If not, nothing is kept unless --out says where.
    bool by_the_rules = false;       // If so, repeated games count, and are not varied.
    std::vector<std::string> warnings;
    fs::path folder;  // If the command has already made it.
  };
  using Watch = std::function<bool(const GameOrder&, const GameRecord&)>;

  RatedRun(const RatingConfig& config, Catalogue catalogue, Plan plan, JobControl control);

  // `watch` sees each game in order, and ends the run by returning false.
  void play(const Watch& watch = {});

  [[nodiscard]] const Standings& standings() const { return standings_; }
  [[nodiscard]] Summary summary() const {
    return {standings_, plan_.schedule.entrants, plan_.schedule.games};
  }
  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] std::int64_t games_played() const { return outcome_.games - outcome_.skipped; }
  // Whether games were left to play when an upgrade had changed an entrant.
  [[nodiscard]] bool is_cut_short() const { return outcome_.is_cut_short; }

  // Adds what every run has to the job's own tables and JSON, and writes the report. That
  // opens with the conclusion, which by default says whether the two best rated entrants differ.
  RatingResult finish(std::vector<Table> tables, Json json = Json::object(),
                      std::string conclusion = {});

 private:
  [[nodiscard]] Manifest manifest();
  [[nodiscard]] GameOrder order(std::int64_t number) const;
  void for_each_game(std::int64_t count,
                     const std::function<void(const GameOrder&, const GameRecord&)>& visit);
  [[nodiscard]] Json games_json(const Summary& all);
  [[nodiscard]] std::vector<std::string> gather_warnings();
  [[nodiscard]] fs::path lasting_logs() const;
  void write_report(const Summary& all, std::vector<Table> tables, Json games, Headline headline);

  RatingConfig config_;
  JobControl control_;
  Catalogue catalogue_;
  Plan plan_;
  std::optional<ScratchFolder> scratch_;
  fs::path folder_;
  Venue venue_;
  RunReplays replays_;
  Journal journal_;
  Standings standings_;
  RunWarnings run_warnings_;
  std::shared_ptr<RoundSpool> rounds_ = config_.json ? std::make_shared<RoundSpool>() : nullptr;
  RunOutcome outcome_;
  bool has_played_a_frame_ = false;
};

// Each pairing plays so many of the schedule's games.
RatedRun::Plan plan_for(const RatingConfig& config, std::string kind, Schedule schedule,
                        std::vector<Pairing> pairings, std::int64_t games_per_pairing,
                        const std::vector<int>& joined = {});

// The entrants, games and seed, all checked. Pairings and length are left unset.
Schedule schedule_from(const RatingConfig& config, const std::vector<std::string>& agents,
                       Catalogue& catalogue, std::size_t default_characters,
                       const JobControl& control);
// A warning if the schedule is too short to reach each character that the user named.
std::vector<std::string> unplayed_characters(const Schedule& schedule, const RunConfig& config);

}  // namespace icebreaker
