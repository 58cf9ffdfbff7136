// PPO with league self-play: against itself, its own past, and a pool of other agents.
#pragma once

#include "harness/jobs/learning/ppo_learner.hpp"
#include "harness/jobs/learning/trainer.hpp"

namespace icebreaker {

struct PpoSettings {
  explicit PpoSettings(Parameters& parameters);

  [[nodiscard]] PpoLearner::Returns returns() const {
    return {discount, gae_lambda, win_bonus, own_hp_weight};
  }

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
  double passive_share;
  Variety variety;
  double own_hp_weight;
  double weight_decay;
  int exploiter_every;
  int exploiter_iterations;
  Observation observation;
  double coached_share;
  Coaching coaching;
  StyleReward style;
  double encouragement;
};

std::unique_ptr<Trainer> make_ppo_trainer(const TrainingSetup& setup, const PpoSettings& settings);

}  // namespace icebreaker
