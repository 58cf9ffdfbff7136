// The jobs of `train`. They throw InputError or Interrupted.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/jobs/learning/research.hpp"
#include "harness/runs/runner/run_config.hpp"

namespace icebreaker {

struct LearningConfig : RunConfig {
  std::vector<std::string> against;
  std::string from;      // A .net file, or a shipped network's name.
  std::string settings;  // As "key=value,...".
};

struct TrainingConfig : LearningConfig {
  // PPO's league meets these now and then, unless `against` names its only opponents.
  std::vector<std::string> pool{"random", "sample-mcts", "mcts:playouts=25"};
  std::optional<std::int64_t> steps;
  std::optional<double> minutes;
  int checkpoint_seconds = 30;
};

struct ResearchConfig : LearningConfig {
  std::string unseen = "plans:simulations=128,determinizations=32,rollout_frames=20";
};

struct TrainingResult {
  fs::path profile;
  std::int64_t steps = 0;
};

// Each resumes from the checkpoint in its folder, whose settings are then the defaults.
TrainingResult train_ppo(const TrainingConfig& config, const JobControl& control = {});
TrainingResult train_sac(const TrainingConfig& config, const JobControl& control = {});

ResearchResults run_research(const ResearchConfig& config, const JobControl& control = {});

}  // namespace icebreaker
