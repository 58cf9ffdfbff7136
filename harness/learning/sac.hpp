// Discrete SAC with the networks, observation and stepping of ButcherPudge.
#pragma once

#include "harness/learning/trainer.hpp"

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

// Those that differed in the first release, whose checkpoints still resume with them.
ParameterValues former_sac_defaults();

std::unique_ptr<Trainer> make_sac_trainer(const Course& course, const SacSettings& settings);

}  // namespace icebreaker
