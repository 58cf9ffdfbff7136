// Standings as tables for people, and as JSON for programs and for the report's charts.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/game/analysis/statistics_report.hpp"
#include "harness/jobs/ladder/standings.hpp"

namespace icebreaker {

class Summary {
 public:
  // The standings must outlive this.
  Summary(const Standings& standings, std::vector<Entrant> entrants,
          const std::vector<GameSpec>& games);

  [[nodiscard]] Table standings_table() const;
  [[nodiscard]] Table pairings_table() const;
  // From this entrant's side. The opponent is the first column, and the character the second.
  [[nodiscard]] Table pairings_table(int entrant) const;
  [[nodiscard]] Table cross_table() const;
  [[nodiscard]] Table styles_table() const;  // No rows but under the rules of 7.1.
  [[nodiscard]] Table faults_table() const;  // No rows if there were none.
  // The moves that dominate, openings and combos, and what each was doing when it was hit.
  [[nodiscard]] std::vector<Table> statistics_tables() const;
  // A table for each character that it played.
  [[nodiscard]] std::vector<Table> moves_tables(int entrant) const;

  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<int>& ranking() const { return ranking_; }

  // A warning for each pairing that repeated its games.
  [[nodiscard]] std::vector<std::string> repeat_warnings() const;

  [[nodiscard]] Json score_json(const Score& score) const;
  [[nodiscard]] Json standings_json() const;
  [[nodiscard]] Json pairings_json() const;
  [[nodiscard]] Json faults_json() const;
  [[nodiscard]] Json statistics_json() const;
  // Apart from the rest, because it alone differs between two runs of one command.
  [[nodiscard]] Json timing_json() const;

 private:
  struct Meeting {
    int entrant;
    int opponent;
    std::string label;  // Of the game. Empty for the total.
    Score score;
  };

  [[nodiscard]] std::vector<Meeting> meetings() const;
  void add_meetings(std::vector<Meeting>& all, int entrant, int opponent) const;
  [[nodiscard]] Table meetings_table(const std::vector<Meeting>& all) const;
  [[nodiscard]] std::vector<NamedStatistics> statistics_of(int entrant) const;
  [[nodiscard]] std::string speedrun_text(const Score& score) const;
  [[nodiscard]] Score against_mcts_ai(int entrant) const;

  const Standings& standings_;
  std::vector<Entrant> entrants_;
  std::vector<std::string> labels_;
  std::vector<std::string> game_labels_;
  GameSpec terms_;
  std::vector<std::optional<Estimate>> ratings_;
  std::vector<int> ranking_;
};

// One object of the "rounds" array.
Json round_json(const GameOrder& order, const GameRecord& record, std::size_t round);

// Such as "120-0", or in time mode "-35 to -210".
std::string hp_text(const RoundResult& round);
Table rounds_table();
// No rows if the games are as in the competition.
Table terms_table(const GameSpec& game);
void add_rounds(Table& table, const GameOrder& order, const GameRecord& record);

// Such as "12.3 (11.5-14.0)", or with signs "+120 (-15 to +210)".
std::string interval_text(const Estimate& estimate, int decimals, bool with_sign = false);
// Such as "84.8% (79.2-89.1)".
std::string share_text(const Estimate& share);
// These are "-" with no rounds. A mean of one game, or of one pair that goes together, stands
// alone.
std::string win_rate_text(const Score& score);
std::string margin_text(const Score& score);
std::string seconds_text(const Score& score);

Json estimate_json(const Estimate& estimate);

}  // namespace icebreaker
