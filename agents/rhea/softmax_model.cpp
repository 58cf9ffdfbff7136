#include "agents/rhea/softmax_model.hpp"

#include <limits>

#include "agents/portable_math.hpp"

namespace icebreaker {

SoftmaxModel::Inputs SoftmaxModel::inputs_of(const State& state, const Matchup& matchup,
                                             Side modelled) {
  Inputs inputs{};
  float* next = inputs.data();
  const auto put = [&](int value, int scale) {
    *next++ = static_cast<float>(value) / static_cast<float>(scale);
  };
  PerSide<Box> bodies;
  for (const Side side : {other(modelled), modelled}) {
    const Fighter& fighter = state.fighters[side];
    bodies[side] = fighter.body(matchup.characters[side]);
    put(health(state, matchup, side), competition_hp);
    put(fighter.energy, max_energy);
    put(bodies[side].centre_x(), stage_width);
    put(bodies[side].bottom, floor_y);
    put(static_cast<int>(fighter.stance), static_cast<int>(Stance::down));
  }
  put(distance_x(state, matchup), stage_width / 2);
  put(std::abs(bodies.p1.bottom - bodies.p2.bottom), floor_y / 2);
  return inputs;
}

ActionWeights SoftmaxModel::chances(const Inputs& inputs, const ActionList& valid) const {
  std::array<double, action_count> scores{};
  double highest = std::numeric_limits<double>::lowest();
  for (const Action action : valid) {
    const auto& row = rows_[index_of(action)];
    double& score = scores[index_of(action)] = row.back().value;
    for (int i = 0; i < input_count; ++i) score += row[i].value * inputs[i];
    highest = std::max(highest, score);
  }
  ActionWeights chances{};
  float total = 0;
  for (const Action action : valid)
    total += chances[index_of(action)] =
        static_cast<float>(exponential(scores[index_of(action)] - highest));
  for (float& chance : chances) chance /= total;
  return chances;
}

void SoftmaxModel::learn(const Inputs& inputs, const ActionList& valid, Action taken,
                         double reward) {
  constexpr double mean_retention = 0.9;
  constexpr double square_retention = 0.999;
  constexpr double epsilon = 1e-8;
  ActionWeights errors = chances(inputs, valid);
  errors[index_of(taken)] -= 1;
  // The gradient is errors times inputs, so its length is the product of theirs. It is capped at 1.
  const auto square_sum = [](const auto& values) {
    double sum = 0;
    for (const double value : values) sum += value * value;
    return sum;
  };
  const double scale =
      reward /
      std::max(1.0, std::abs(reward) * std::sqrt(square_sum(errors) * (square_sum(inputs) + 1)));
  mean_decay_ *= mean_retention;
  square_decay_ *= square_retention;
  for (const Action action : valid) {
    for (int i = 0; i <= input_count; ++i) {
      Weight& weight = rows_[index_of(action)][i];
      const double gradient = scale * errors[index_of(action)] * (i < input_count ? inputs[i] : 1);
      weight.mean += (1 - mean_retention) * (gradient - weight.mean);
      weight.square += (1 - square_retention) * (gradient * gradient - weight.square);
      weight.value -= learning_rate_ * weight.mean / (1 - mean_decay_) /
                      (std::sqrt(weight.square / (1 - square_decay_)) + epsilon);
    }
  }
}

}  // namespace icebreaker
