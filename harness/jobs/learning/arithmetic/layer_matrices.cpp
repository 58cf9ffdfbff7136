#include "harness/jobs/learning/arithmetic/layer_matrices.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "simulator/error.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

LayerMatrices::LayerMatrices(const Layers& layers) {
  for (const Layer& layer : layers) {
    if (layer.convolves()) throw InputError("Only networks of dense layers can be trained.");
    shapes_.push_back({layer.inputs, layer.outputs, layer.activation});
    Matrix& matrix = parts_.emplace_back(layer.inputs, layer.outputs);
    for (std::size_t i = 0; i < layer.weights.size(); ++i)
      matrix[static_cast<int>(i % layer.inputs)][i / layer.inputs] = layer.weights[i];
    std::ranges::copy(layer.biases, parts_.emplace_back(1, layer.outputs)[0].begin());
  }
}

Layers LayerMatrices::layers() const {
  Layers made = shapes_;
  for (std::size_t i = 0; i < made.size(); ++i) {
    Layer& layer = made[i];
    layer.weights.resize(static_cast<std::size_t>(layer.inputs) * layer.outputs);
    for (int input = 0; input < layer.inputs; ++input) {
      const std::span<const float> row = weights(i)[input];
      for (int output = 0; output < layer.outputs; ++output)
        layer.weights[output * layer.inputs + input] = row[output];
    }
    layer.biases.assign(biases(i)[0].begin(), biases(i)[0].end());
  }
  return made;
}

double sum_of_squares(const Matrix& matrix) {
  constexpr std::size_t chains = 16;
  std::array<float, chains> sums{};
  const std::span<const float> values = matrix.values();
  for (std::size_t first = 0; first < values.size(); first += chains) {
    for (std::size_t i = 0; i < chains; ++i) sums[i] += values[first + i] * values[first + i];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

Layers with_random_weights(Layers shapes, std::uint64_t seed) {
  Random random(seed);
  for (Layer& layer : shapes) {
    const double bound = 1 / std::sqrt(layer.fan_in());
    const auto draw = [&] { return static_cast<float>(bound * (2 * random.fraction() - 1)); };
    std::generate_n(std::back_inserter(layer.weights), layer.fan_in() * layer.outputs, draw);
    std::generate_n(std::back_inserter(layer.biases), layer.outputs, draw);
  }
  return shapes;
}

}  // namespace icebreaker
