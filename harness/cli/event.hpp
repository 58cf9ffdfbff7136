// What the commands that rate agents share: a folder, a journal, progress, results and
// a report.
#pragma once

#include "harness/cli/run_replays.hpp"
#include "harness/cli/run_setup.hpp"
#include "harness/ladder/run_warnings.hpp"
#include "harness/ladder/summary.hpp"
#include "harness/support/scratch_folder.hpp"

namespace icebreaker {

class Event {
 public:
  struct Plan {
    std::string kind;
    Schedule schedule;
    std::int64_t games = 0;
    std::function<GameOrder(std::int64_t)> order;
    Json settings = Json::object();  // Beside those that every event has.
    std::int64_t replays_kept = 40;  // Of the first games, unless --replays asks for all.
    bool needs_folder = true;        // If not, nothing is kept unless --out says where.
    bool by_the_rules = false;       // If so, repeated games count, and are not varied.
    std::vector<std::string> warnings;
    fs::path folder;  // If the command has already made it.
  };
  using Watch = std::function<bool(const GameOrder&, const GameRecord&)>;

  Event(const EventOptions& options, Catalogue& catalogue, Plan plan);

  // `watch` sees each game in order, and ends the event by returning false.
  void play(const Watch& watch = {});

  [[nodiscard]] const Standings& standings() const { return standings_; }
  [[nodiscard]] Summary summary() const {
    return {standings_, plan_.schedule.entrants, plan_.schedule.games};
  }
  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] std::int64_t games_played() const { return outcome_.games - outcome_.skipped; }
  // Whether games were left to play when an upgrade had changed an entrant.
  [[nodiscard]] bool is_cut_short() const { return outcome_.is_cut_short; }

  // Prints the tables, or `json` with the standings and rounds added, and writes the report.
  ExitCode finish(std::vector<Table> tables, Json json = Json::object());

 private:
  [[nodiscard]] Json settings() const;

  [[nodiscard]] GameOrder order(std::int64_t number) const;
  void for_each_game(std::int64_t count,
                     const std::function<void(const GameOrder&, const GameRecord&)>& visit);
  void print_json(const Json& json);
  [[nodiscard]] Json games_json(const Summary& all);
  [[nodiscard]] std::vector<std::string> gather_warnings();
  [[nodiscard]] fs::path lasting_logs() const;
  void write_report(const Summary& all, std::vector<Table> tables, Json games);

  const EventOptions& options_;
  Catalogue& catalogue_;
  Plan plan_;
  std::optional<ScratchFolder> scratch_;
  fs::path folder_;
  Venue venue_;
  RunReplays replays_;
  Journal journal_;
  Standings standings_;
  RunWarnings run_warnings_;
  RunOutcome outcome_;
  bool has_played_a_frame_ = false;
};

// Each pairing plays so many of the schedule's games.
Event::Plan plan_for(const EventOptions& options, std::string kind, Schedule schedule,
                     std::vector<Pairing> pairings, std::int64_t games_per_pairing,
                     const std::vector<int>& joined = {});

inline constexpr std::size_t league_characters = 3;

}  // namespace icebreaker
