// How good a rollout was for one side, in HP.
#pragma once

#include "agents/parameters.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker {

// What a style of play cares about. The help texts in read_plan_weights() say what each means.
struct PlanWeights {
  double own_hp_weight = 0;
  double discount = 0;
  double energy = 0;
  double their_energy = 0;
  double closeness = 0;
  double tempo = 0;
  double cornering = 0;
  double win_bonus = 0;
};

PlanWeights read_plan_weights(Parameters& parameters, const std::string& prefix,
                              const PlanWeights& defaults);

class PlanEvaluation {
 public:
  // The matchup must outlive this.
  PlanEvaluation(const Matchup& matchup, Side side, const PlanWeights& weights, int rollout_frames);

  // Plays the batch to the horizon, and returns the mean worth of its games.
  double roll_out(Batch& batch, const PerSide<Strategy>& strategies) const;

 private:
  [[nodiscard]] double weighted_lead(const Batch& batch) const;
  [[nodiscard]] double leaf_value(const Batch& batch) const;

  const Matchup& matchup_;
  PlanWeights weights_;
  Side side_;
  int rollout_frames_;
};

}  // namespace icebreaker
