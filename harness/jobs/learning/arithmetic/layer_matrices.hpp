// A number for each parameter of a network of dense layers, as the learning kernels lay them out.
#pragma once

#include "agents/neural/layer.hpp"
#include "agents/neural/matrix.hpp"

namespace icebreaker {

class LayerMatrices {
 public:
  // Layers without numbers give zeros. Throws InputError for a convolution.
  explicit LayerMatrices(const Layers& layers);

  [[nodiscard]] const Layers& shapes() const { return shapes_; }
  [[nodiscard]] Layers layers() const;

  // A row for each input.
  Matrix& weights(std::size_t layer) { return parts_[2 * layer]; }
  [[nodiscard]] const Matrix& weights(std::size_t layer) const { return parts_[2 * layer]; }
  // One row.
  Matrix& biases(std::size_t layer) { return parts_[2 * layer + 1]; }
  [[nodiscard]] const Matrix& biases(std::size_t layer) const { return parts_[2 * layer + 1]; }
  // Each layer's weights, and then its biases.
  std::span<Matrix> parts() { return parts_; }

 private:
  Layers shapes_;
  std::vector<Matrix> parts_;
};

// The same bits on every machine.
double sum_of_squares(const Matrix& matrix);

// These shapes with PyTorch's usual random weights.
Layers with_random_weights(Layers shapes, std::uint64_t seed);

}  // namespace icebreaker
