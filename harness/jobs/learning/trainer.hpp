// What PPO and SAC have in common, and the loop that runs either.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/jobs/learning/curves.hpp"
#include "harness/jobs/learning/training_workers.hpp"
#include "simulator/rebalance.hpp"

namespace icebreaker {

struct TrainingSetup {
  std::vector<Matchup> matchups;  // The learner has P1's part, on either side.
  std::vector<Entrant> opponents;
  bool self_play = false;        // If not, only `opponents` are met.
  std::optional<Weights> start;  // In place of random weights.
  std::uint64_t seed = 0;
  Workers workers;
};

// How training varies its games, so that a network is at home in those that it has not met. Each
// share is of all the games.
struct Variety {
  double rebalanced_share = 0;
  int widest_spread_percent = usual_spread_percent;
  double unlike_share = 0;  // P2 has a character from another of the matchups.
  double other_rules_share = 0;
  double uneven_hp_share = 0;  // Each side has from a quarter of its HP to twice as much.
  double short_round_share = 0;
};

Matchup draw_matchup(const std::vector<Matchup>& matchups, const Variety& variety, Random& random);

struct Iteration {
  std::uint64_t seed = 0;
  double done = 0;  // The share of the run that is over.
};

// What a trainer has done so far in this process, for `bench`.
struct TrainingCosts {
  Team::Costs team;
  std::int64_t multiply_adds = 0;  // In learning.
  std::int64_t gradient_steps = 0;
};

class Trainer {
 public:
  Trainer() = default;
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;
  virtual ~Trainer() = default;

  // Plays some games and learns from them. Returns the steps taken. If it is interrupted, the
  // trainer can still be saved.
  virtual std::int64_t advance(const Iteration& iteration, Curves& curves) = 0;
  [[nodiscard]] virtual Weights weights() const = 0;
  // Kept as CBOR, so it may hold binary values.
  [[nodiscard]] virtual Json save() const = 0;
  virtual void load(const Json& saved) = 0;
  [[nodiscard]] virtual TrainingCosts costs() const { return {}; }
};

inline constexpr std::string_view rounds_won_curve = "Rounds won, %";

inline void record_rounds(Curves& curves, const std::string& opponent,
                          std::span<const Trajectory> rounds) {
  for (const Trajectory& round : rounds) {
    curves.add(rounds_won_curve, opponent, round.margin > 0 ? 100 : 0);
    curves.add("HP margin", opponent, round.margin);
  }
}

struct TrainingRun {
  using Seconds = std::chrono::duration<double>;
  static constexpr std::int64_t endless = INT64_MAX;  // As `steps`, with a time budget.

  static std::optional<Seconds> seconds_in(std::optional<double> minutes) {
    return minutes ? std::optional(Seconds(60 * *minutes)) : std::nullopt;
  }

  std::string kind;  // Also the agent that plays the result.
  fs::path folder;
  Manifest manifest;             // A checkpoint with another is refused.
  std::vector<fs::path> inputs;  // Files that it must not write over.
  std::string command;
  std::int64_t steps = 0;
  std::chrono::seconds checkpoint_interval{30};
  std::optional<Seconds> time_limit;  // After this it pauses, to be resumed.
  // After this much in all it is over, if its steps are not over sooner. Its rates fall to suit.
  std::optional<Seconds> time_budget;
  // A test may give a clock of its own.
  std::function<std::chrono::steady_clock::time_point()> now = std::chrono::steady_clock::now;
  std::string label;  // For its progress, if it is one of several.
};

// Against these opponents, in these games.
TrainingSetup training_setup(std::vector<Entrant> opponents, const std::vector<GameSpec>& games,
                             Catalogue& catalogue, std::uint64_t seed, const Workers& workers);

// Of the checkpoint in this folder. None if the folder is unnamed, or has none.
std::optional<Manifest> checkpoint_manifest(const fs::path& folder);
// Those that are given, and for the rest those of the run that is resumed, if it is this command's.
ParameterValues resumed_settings(ParameterValues given, const std::optional<Manifest>& stored,
                                 std::string_view command);

// Resumes from the folder's checkpoint if it has one. Each checkpoint comes with KIND.net, a
// profile KIND.json and curve.html. Returns the steps taken in all.
std::int64_t train(Trainer& trainer, const TrainingRun& run, const JobControl& control = {});

}  // namespace icebreaker
