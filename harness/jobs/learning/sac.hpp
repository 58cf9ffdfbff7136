// Discrete SAC with the networks, observation and stepping of ButcherPudge.
#pragma once

#include "harness/jobs/learning/trainer.hpp"

namespace icebreaker {

struct SacSettings {
  explicit SacSettings(Parameters& parameters);

  int width;
  int batch;
  int buffer;
  int warm_up;
  int steps_per_update;
  double learning_rate;
  double discount;
  double temperature;
  double target_retention;
  double rebalanced_share;
};

std::unique_ptr<Trainer> make_sac_trainer(const TrainingSetup& setup, const SacSettings& settings);

}  // namespace icebreaker
