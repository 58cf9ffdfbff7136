// RHEA_PI's opponent model: one linear layer and a softmax, trained online by Adam on a
// policy-gradient loss. So it comes to expect the moves that have paid off for the opponent.
#pragma once

#include "agents/action_list.hpp"
#include "agents/prediction/habit_prior.hpp"

namespace icebreaker {

class SoftmaxModel {
 public:
  static constexpr int input_count = 12;
  using Inputs = std::array<float, input_count>;

  // Each fighter's HP, energy, x, y and stance, and the distances between them.
  static Inputs inputs_of(const State& state, const Matchup& matchup, Side modelled);

  explicit SoftmaxModel(double learning_rate) : learning_rate_(learning_rate) {}

  // An action that is not valid has no chance.
  [[nodiscard]] ActionWeights chances(const Inputs& inputs, const ActionList& valid) const;
  // One step down the loss -reward * log(chance of `taken`).
  void learn(const Inputs& inputs, const ActionList& valid, Action taken, double reward);

 private:
  struct Weight {
    double value = 0;
    double mean = 0;  // Adam's running averages of the gradient and of its square.
    double square = 0;
  };

  std::array<std::array<Weight, input_count + 1>, action_count> rows_{};  // Each ends in its bias.
  double learning_rate_;
  double mean_decay_ = 1;
  double square_decay_ = 1;
};

}  // namespace icebreaker
