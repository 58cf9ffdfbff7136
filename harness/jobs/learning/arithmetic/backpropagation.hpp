// The gradient of a network of dense layers. The kernels skip the zeros of observations and ReLUs,
// which a library would multiply.
#pragma once

#include "harness/jobs/learning/arithmetic/fixed_point.hpp"
#include "harness/jobs/learning/arithmetic/layer_matrices.hpp"

namespace icebreaker {

// The weights as factors. Threads may share it between calls of round().
class RoundedNetwork {
 public:
  struct Stage {
    Activation activation;
    Matrix biases;
    FixedColumns forward;
    FixedColumns backward;  // From its outputs to its inputs.
  };

  // What each layer gave.
  struct Scratch {
    std::vector<Matrix> outputs;
    FixedRows left;
    std::int64_t multiply_adds = 0;
  };

  explicit RoundedNetwork(const LayerMatrices& parameters,
                          const LearningKernels& kernels = learning_kernels())
      : kernels_(&kernels) {
    round(parameters);
  }

  void round(const LayerMatrices& parameters);
  // The result lasts until the scratch is used again. A row's does not depend on the other rows.
  const Matrix& forward(const Matrix& inputs, Scratch& scratch) const;

  [[nodiscard]] const LearningKernels& kernels() const { return *kernels_; }
  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }

 private:
  const LearningKernels* kernels_;
  std::vector<Stage> stages_;
  Matrix transposed_;
};

// For one thread.
class Backpropagation {
 public:
  // The gradient starts at 0.
  explicit Backpropagation(const Layers& shapes) : gradient_(shapes) {}

  const Matrix& forward(const RoundedNetwork& network, const Matrix& inputs) {
    return network.forward(inputs, scratch_);
  }
  // Adds to the gradient, given the last forward()'s inputs and the slopes of its outputs.
  void backward(const RoundedNetwork& network, const Matrix& inputs, const Matrix& slopes);

  LayerMatrices& gradient() { return gradient_; }
  void clear_gradient();
  [[nodiscard]] std::int64_t multiply_adds() const { return scratch_.multiply_adds; }

 private:
  LayerMatrices gradient_;
  RoundedNetwork::Scratch scratch_;
  Matrix slopes_;
  Matrix transposed_;
  FixedColumns right_;
};

}  // namespace icebreaker
