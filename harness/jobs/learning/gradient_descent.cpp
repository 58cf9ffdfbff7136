#include "harness/jobs/learning/gradient_descent.hpp"

#include <cmath>

#include "agents/neural/weights.hpp"
#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// The moments of an input that has stayed 0 would decay into denormals, which are very slow.
float flushed(float value) { return std::abs(value) < 1e-30F ? 0 : value; }

Layers moments_or_zeros(const Layers& moments, const LayerMatrices& weights) {
  return moments.empty() ? weights.shapes() : moments;
}

}  // namespace

Json optimiser_json(const OptimiserState& state) {
  const auto layers_json = [](const Layers& layers) {
    return binary_json(weights_bytes({.layers = layers}));
  };
  return {{"kind", state.kind},
          {"weights", layers_json(state.weights)},
          {"momenta", layers_json(state.momenta)},
          {"squares", layers_json(state.squares)},
          {"steps", state.steps}};
}

OptimiserState optimiser_from(const Json& json) {
  const auto layers_in = [&](const char* key) {
    return parse_weights({"A checkpoint's optimiser", bytes_of(json.at(key))}).layers;
  };
  return {json.at("kind"), layers_in("weights"), layers_in("momenta"), layers_in("squares"),
          json.at("steps")};
}

GradientDescent::GradientDescent(const OptimiserState& state)
    : kind_(state.kind),
      weights_(state.weights),
      momenta_(moments_or_zeros(state.momenta, weights_)),
      squares_(moments_or_zeros(state.squares, weights_)),
      steps_(state.steps) {}

OptimiserState GradientDescent::state() const {
  return {kind_, weights_.layers(), momenta_.layers(), squares_.layers(), steps_};
}

void GradientDescent::descend(LayerMatrices& gradient, const Settings& settings, Team& team) {
  const std::span<Matrix> parts = gradient.parts();
  double square = 0;
  for (const Matrix& part : parts) square += sum_of_squares(part);
  const auto scale =
      static_cast<float>(std::min(settings.scale, settings.longest_gradient / std::sqrt(square)));
  ++steps_;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const bool is_hidden_weights = part % 2 == 0 && part + 2 < parts.size();
    if (kind_ == Descent::muon && is_hidden_weights) {
      muon_step(part, parts[part], scale, settings, team);
    } else {
      adam_step(part, parts[part], scale, settings);
    }
  }
}

void GradientDescent::adam_step(std::size_t part, const Matrix& gradient, float scale,
                                const Settings& settings) {
  constexpr float retention = 0.9F;
  constexpr float square_retention = 0.999F;
  constexpr float epsilon = 1e-8F;
  const auto warmed_up = [&](double kept) {
    return 1 - exponential(static_cast<double>(steps_) * natural_log(kept));
  };
  const auto rate = static_cast<float>(settings.learning_rate / warmed_up(retention));
  const auto correction = static_cast<float>(1 / warmed_up(square_retention));
  const std::span<const float> slopes = gradient.values();
  const std::span<float> weights = weights_.parts()[part].values();
  const std::span<float> momenta = momenta_.parts()[part].values();
  const std::span<float> squares = squares_.parts()[part].values();
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    const float slope = scale * slopes[i];
    momenta[i] = flushed(retention * momenta[i] + (1 - retention) * slope);
    squares[i] = flushed(square_retention * squares[i] + (1 - square_retention) * slope * slope);
    weights[i] -= rate * momenta[i] / (std::sqrt(correction * squares[i]) + epsilon);
  }
}

void GradientDescent::muon_step(std::size_t part, Matrix& gradient, float scale,
                                const Settings& settings, Team& team) {
  constexpr float retention = 0.9F;
  constexpr double step_size = 0.8;  // The root mean square of a weight's step, over the rate.
  const std::span<float> momenta = momenta_.parts()[part].values();
  const std::span<float> slopes = gradient.values();
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    momenta[i] = flushed(retention * momenta[i] + scale * slopes[i]);
    slopes[i] = scale * slopes[i] + retention * momenta[i];  // Nesterov's look ahead.
  }
  orthogonaliser_.orthogonalise(gradient, team);
  const auto kept = static_cast<float>(1 - settings.learning_rate * settings.weight_decay);
  const auto rate = static_cast<float>(settings.learning_rate * step_size *
                                       std::sqrt(std::max(gradient.rows(), gradient.columns())));
  const std::span<float> weights = weights_.parts()[part].values();
  std::ranges::transform(weights, gradient.values(), weights.begin(),
                         [&](float weight, float step) { return kept * weight - rate * step; });
}

}  // namespace icebreaker
