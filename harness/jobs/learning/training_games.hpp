// Games played side by side in the ordinary Round, with a policy's decisions written down.
#pragma once

#include "agents/neural/policy.hpp"
#include "agents/style_reward.hpp"
#include "harness/game/referee/stepper.hpp"
#include "harness/jobs/learning/combo_coach.hpp"
#include "harness/lineup/entrants/entrant.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

// One side's round.
struct Trajectory {
  struct Step {
    ActionMask mask{};
    int action = 0;
    float chance = 0;
    float value = 0;
    int frame = 0;
    bool is_taught = false;
    int frames = 0;  // Until the next step.
    int gain = 0;    // HP dealt less HP taken in that time.
    int taken = 0;
    float style = 0;  // What its way of fighting earned in that time, in HP.
  };

  [[nodiscard]] std::span<const float> observation(std::size_t step) const {
    const std::size_t size = observations.size() / steps.size();
    return std::span(observations).subspan(step * size, size);
  }

  std::vector<Step> steps;
  std::vector<float> observations;  // A row for each step.
  int margin = 0;                   // Our HP less theirs at the end.
};

// A policy, or else one of our agents.
struct TrainingPlayer {
  static TrainingPlayer of(Weights weights, bool recorded);
  // It plays by the learning kernels, which are quicker, and so gives PPO its own chances back.
  static TrainingPlayer rounded(Weights weights, bool recorded);

  std::shared_ptr<const Policy> policy;
  bool recorded = false;
  const Entrant* entrant = nullptr;
  std::shared_ptr<const Weights> weights;  // The policy's, if it is to travel to another rank.
};

// The first has P1's part, on a side that the seed picks.
struct TrainingGame {
  TrainingPlayer first;  // Always a policy.
  TrainingPlayer second;
  Matchup matchup;
  std::uint64_t seed = 0;
  // If so, those that are recorded are shown combos, if they choose by moves.
  bool is_coached = false;
  Coaching coaching = Coaching::loops;
  StyleReward style;
};

// The first's, and then the second's if that is recorded.
using Rounds = std::vector<Trajectory>;

// One thread's part of some games.
struct TrainingShare {
  std::span<const TrainingGame> orders;
  std::span<Rounds> results;                  // For each order.
  int side_by_side;                           // It claims no more while so many are unfinished.
  std::function<std::optional<int>()> claim;  // The number of its next order, if there is one.
};

// These throw InputError if an agent fails.
void play_training_games(const TrainingShare& share, Stepper::Worker& worker);
// All of them, on this thread.
std::vector<Rounds> play_training_games(std::span<const TrainingGame> orders);

}  // namespace icebreaker
