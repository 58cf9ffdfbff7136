// The forward pass that plays trained networks, with no libtorch. A sample's result is the same
// bits on every instruction set, and whatever else is in its batch.
#pragma once

#include "agents/neural/kernels/kernels.hpp"
#include "agents/neural/layer.hpp"

namespace icebreaker {

// It never changes, so threads may share it. Each brings its own Scratch.
class Network {
 public:
  // What a layer took and gave.
  struct Stage {
    SparseRows inputs;
    Matrix outputs;
  };
  struct Scratch {
    std::vector<Stage> stages;
    Matrix sample, windows, sums;
  };

  // Each layer must take what the one before it gives.
  explicit Network(const Layers& layers, InstructionSet set = best_instruction_set());

  // The result lasts until the scratch is used again. It allocates only for a larger batch.
  const Matrix& forward(const Matrix& inputs, Scratch& scratch) const;
  std::span<const float> forward(std::span<const float> input, Scratch& scratch) const;

  [[nodiscard]] const NeuralKernels& kernels() const { return *kernels_; }

 private:
  struct Packed {
    Layer shape;
    PackedWeights weights;
  };

  void multiply(const Packed& layer, const Matrix& inputs, SparseRows& terms, Matrix& sums) const;
  void convolve(const Packed& layer, const Matrix& inputs, Stage& stage, Scratch& scratch) const;

  std::vector<Packed> layers_;
  const NeuralKernels* kernels_;
};

}  // namespace icebreaker
