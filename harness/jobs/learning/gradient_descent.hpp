// A network's weights, with the optimiser that moves them. Every rank keeps a copy, and the copies
// stay equal because they are given equal gradients.
#pragma once

#include "agents/formats/json.hpp"
#include "harness/jobs/learning/arithmetic/layer_matrices.hpp"
#include "harness/jobs/learning/optimiser_state.hpp"
#include "harness/jobs/learning/orthogonaliser.hpp"

namespace icebreaker {

// For CBOR.
Json optimiser_json(const OptimiserState& state);
// Throws InputError or Json::exception if it is damaged.
OptimiserState optimiser_from(const Json& json);

class GradientDescent {
 public:
  struct Settings {
    double scale = 1;             // The gradient is multiplied by this,
    double longest_gradient = 0;  // and then shortened to this norm.
    double learning_rate = 0;
    double weight_decay = 0;  // Of the weights that Muon moves, times the learning rate.
  };

  explicit GradientDescent(const OptimiserState& state);

  [[nodiscard]] const LayerMatrices& weights() const { return weights_; }
  [[nodiscard]] OptimiserState state() const;
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] std::int64_t multiply_adds() const { return orthogonaliser_.multiply_adds(); }

  // It uses the gradient up.
  void descend(LayerMatrices& gradient, const Settings& settings, Team& team);

 private:
  void adam_step(std::size_t part, const Matrix& gradient, float scale, const Settings& settings);
  void muon_step(std::size_t part, Matrix& gradient, float scale, const Settings& settings,
                 Team& team);

  Descent kind_;
  LayerMatrices weights_;
  LayerMatrices momenta_;
  LayerMatrices squares_;  // Adam's second moments.
  std::int64_t steps_;
  Orthogonaliser orthogonaliser_;
};

}  // namespace icebreaker
