// The forward pass that plays trained networks, with no libtorch.
//
// Each output is summed in input order and without fused multiply-adds, so every instruction set
// gives the same bits.
#pragma once

#include <span>

#include "agents/neural/layer.hpp"
#include "simulator/batch/instruction_set.hpp"

namespace icebreaker {

// It never changes, so threads may share it. Each brings its own Scratch.
class Network {
 public:
  class Scratch {
    friend class Network;
    std::vector<float> values_, next_, window_, sums_, factors_;
    std::vector<int> rows_;
  };

  // Each layer must take what the one before it gives.
  explicit Network(const Layers& layers, InstructionSet set = best_instruction_set());

  // The result lasts until the scratch is used again. Only a scratch's first use allocates.
  std::span<const float> forward(std::span<const float> input, Scratch& scratch) const;

 private:
  // Four of the widest vectors.
  static constexpr int block_size = 64;
  struct alignas(64) Block {
    float values[block_size];
  };
  // For each block of outputs: the biases, then a row of weights for each input.
  struct Packed {
    Layer shape;
    std::vector<Block> blocks;
  };

  void multiply(const Packed& layer, std::span<const float> input, Scratch& scratch) const;
  void convolve(const Packed& layer, std::span<const float> input, Scratch& scratch) const;

  std::vector<Packed> layers_;
  InstructionSet set_;
};

}  // namespace icebreaker
