// The competition: for each character a Standard league, and one against the organisers' sample.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/jobs/ladder/schedule.hpp"
#include "harness/jobs/ladder/standings.hpp"

namespace icebreaker {

// Formula 1 points for each score, the highest first. Equal scores share the better place, and no
// score earns no place.
struct Placing {
  int place = 0;  // From 1, or 0 for none.
  int points = 0;
};
using LeagueScore = std::optional<std::pair<double, double>>;
std::vector<Placing> placings(const std::vector<LeagueScore>& scores);

class League {
 public:
  enum class Kind : std::uint8_t { standard, speedrunning, style };

  // The last of the schedule's entrants is the sample. Its pairings, length and openings are the
  // rules' to set.
  explicit League(Schedule base, Kind against_sample = Kind::speedrunning);

  [[nodiscard]] std::int64_t size() const { return standard_.size() + against_sample_.size(); }
  [[nodiscard]] GameOrder order(std::int64_t number) const;

  // Each league's table, then the overall one.
  [[nodiscard]] std::vector<Table> tables(const Standings& standings) const;
  // Who has won on points, and whether the first two differ in strength.
  [[nodiscard]] std::string conclusion(const Standings& standings) const;
  [[nodiscard]] Json json(const Standings& standings) const;

 private:
  struct Result {
    std::string name;
    Kind kind;
    std::vector<Score> scores;
    std::vector<double> styles;  // The mean of a round.
    std::vector<Placing> placings;
    std::string note;
  };

  [[nodiscard]] int competitors() const { return static_cast<int>(labels_.size()) - 1; }
  [[nodiscard]] Result result_of(const Standings& standings, const GameSpec& game, Kind kind) const;
  [[nodiscard]] std::vector<Result> results(const Standings& standings) const;
  [[nodiscard]] std::vector<int> total_points(const std::vector<Result>& results) const;
  [[nodiscard]] Table table_of(const Result& result) const;

  Schedule standard_;
  Schedule against_sample_;
  Kind second_kind_;
  std::vector<std::string> labels_;
};

}  // namespace icebreaker
