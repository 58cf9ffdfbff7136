// The gradient of a network of dense layers, on the kernels that play it. They skip the zeros of
// observations and ReLUs, which libtorch would multiply.
#pragma once

#include "agents/neural/network.hpp"

namespace icebreaker {

class Backpropagation {
 public:
  // The gradient starts at 0. Throws InputError for a convolution.
  explicit Backpropagation(const Layers& layers);

  // The result lasts until the next call.
  const Matrix& forward(const Matrix& inputs) { return network_.forward(inputs, scratch_); }
  // Adds to the gradient, given that of the last forward()'s outputs, which it uses up.
  void backward(Matrix& slopes);
  // In the layers' own shape.
  [[nodiscard]] Layers gradient();

  // Goes on with other weights of the same shape, and a gradient of 0.
  void restart(const Layers& layers);

 private:
  Network network_;
  Layers shapes_;
  std::vector<PackedWeights> reversed_;  // From each layer's outputs to its inputs.
  std::vector<PackedWeights> gradient_;
  Network::Scratch scratch_;
  SparseRows sparse_slopes_;
};

}  // namespace icebreaker
