// One tuning run as a numbered list of games: generations, and then a confirmation.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/jobs/ladder/run_warnings.hpp"
#include "harness/jobs/ladder/schedule.hpp"
#include "harness/jobs/ladder/standings.hpp"
#include "harness/jobs/tuning/optimiser.hpp"
#include "harness/runs/report/figures.hpp"
#include "harness/runs/runner/runner.hpp"

namespace icebreaker {

class Campaign {
 public:
  struct Scenario {
    GameSpec game;          // The candidate has P1's part, on either side.
    bool variants = false;  // Each game has another rebalanced version of it.
  };
  struct Plan {
    AgentSpec start;
    ParameterValues trial_values;  // For the games alone, such as a smaller budget.
    std::vector<Entrant> opponents;
    std::vector<Scenario> scenarios;
    bool speedrunning = false;
    TuningSettings settings;
    std::uint64_t seed = 0;
    bool is_for_style = false;
  };

  Campaign(Plan plan, std::unique_ptr<Optimiser> optimiser);

  // The result refers to this object and to the arguments. `label` is for the progress line.
  GameRun run(const std::string& label, const JobControl& control);

  // These are for when every game has been played.
  [[nodiscard]] const Optimiser& optimiser() const { return *optimiser_; }
  // The winner's score less the start's, game by game on the same fresh seeds.
  [[nodiscard]] Estimate gain() const;
  [[nodiscard]] bool confirmed() const { return gain().low > 0; }
  [[nodiscard]] Table verdict() const;
  [[nodiscard]] Figure history() const;
  [[nodiscard]] std::vector<std::string> warnings(const fs::path& logs) const;

 private:
  static constexpr double score_units = 1000;  // A Sample takes whole numbers.
  static constexpr int outsider = -1;          // The place of one who is no candidate.

  [[nodiscard]] std::int64_t search_games() const {
    return generation_size_ * plan_.settings.generations;
  }
  // How many games must have been taken before this one is ordered.
  [[nodiscard]] std::int64_t games_needed(std::int64_t number) const;
  [[nodiscard]] GameOrder order(std::int64_t number) const;
  [[nodiscard]] GameOrder trial(int place, std::int64_t index, std::uint64_t seed,
                                const Entrant* peer = nullptr) const;
  void enter(std::vector<AgentSpec> agents);
  void take(const GameOrder& order, const GameRecord& record);
  void confirm(const GameOrder& order, const GameRecord& record);
  void end_generation();
  [[nodiscard]] double in_users_units(double score) const;

  Plan plan_;
  std::unique_ptr<Optimiser> optimiser_;
  std::vector<Entrant> entrants_;  // The candidates, and at last the winner and the start.
  std::vector<Pairing> peers_;
  std::int64_t generation_size_ = 0;
  std::vector<Sample> scores_;
  std::vector<Figure::Point> means_;
  std::vector<Figure::Point> bests_;
  GameResult winners_game_;  // Until the start has played the same game.
  Sample gain_;
  double widest_gain_ = 0;                                // In one game, either way.
  std::map<std::pair<std::string, int>, Score> results_;  // By opponent and place.
  std::map<std::pair<std::string, int>, double> style_sums_;
  Repeats repeats_;  // Of the confirmation, whose pairs are the winner's game and the start's.
  RunWarnings run_warnings_;
  std::int64_t faults_ = 0;
  std::string first_fault_;
};

}  // namespace icebreaker
