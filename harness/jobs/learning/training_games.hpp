// Games played side by side in the ordinary Round, with a policy's decisions written down.
#pragma once

#include "agents/neural/policy.hpp"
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
};

// The first's, and then the second's if that is recorded.
using Rounds = std::vector<Trajectory>;

// On this thread. Throws InputError if an agent fails.
std::vector<Rounds> play_training_games(std::span<const TrainingGame> orders);

}  // namespace icebreaker
