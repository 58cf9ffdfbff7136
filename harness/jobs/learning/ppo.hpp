// PPO with league self-play: against itself, its own past, and a pool of other agents.
//
// The next iteration's games are played while this one's are learned from, so they come from
// weights that are one update old. That is so on one core too, and any number of workers gives the
// same result.
#pragma once

#include "harness/jobs/learning/ppo_learner.hpp"
#include "harness/jobs/learning/trainer.hpp"

namespace icebreaker {

struct PpoSettings {
  explicit PpoSettings(Parameters& parameters);

  Descent optimiser;
  int first_width;
  int second_width;
  int games;
  int epochs;
  int batch;
  double learning_rate;
  double entropy_bonus;
  double clip;
  double discount;
  double gae_lambda;
  double win_bonus;
  double past_share;
  double pool_share;
  Variety variety;
  double own_hp_weight;
  double weight_decay;
  int exploiter_every;
  int exploiter_iterations;
  Observation observation;
  double coached_share;
  Coaching coaching;
};

// Generalised advantage estimation (Schulman and others, 2016), discounted by frames. There is
// one of `steps` for each of the round's.
void estimate_advantages(const Trajectory& round, const PpoSettings& settings,
                         std::span<PpoLearner::Step> steps);

std::unique_ptr<Trainer> make_ppo_trainer(const TrainingSetup& setup, const PpoSettings& settings);

}  // namespace icebreaker
