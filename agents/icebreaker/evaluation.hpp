// How good a rollout was for one side, in HP.
#pragma once

#include "agents/parameters.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker {

// What a style of play cares about. The help texts in read_values() say what each means.
struct Values {
  double defence = 0;
  double patience = 0;
  double energy = 0;
  double their_energy = 0;
  double closeness = 0;
  double tempo = 0;
  double cornering = 0;
  double victory = 0;
};

Values read_values(Parameters& parameters, const std::string& prefix, const Values& defaults);

class Evaluation {
 public:
  // The matchup must outlive this.
  Evaluation(const Matchup& matchup, Side side, const Values& values, int horizon);

  // Plays the batch to the horizon, and returns the mean worth of its games.
  double roll_out(Batch& batch, const PerSide<Strategy>& strategies) const;

 private:
  [[nodiscard]] double standing(const Batch& batch) const;
  [[nodiscard]] double prospects(const Batch& batch) const;

  const Matchup& matchup_;
  Values values_;
  Side side_;
  int horizon_;
};

}  // namespace icebreaker
