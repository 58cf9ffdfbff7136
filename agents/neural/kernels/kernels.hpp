// The vector code behind networks and observations. Every instruction set gives the same bits,
// because each sum is taken in one order and no multiply is fused with an add.
#pragma once

#include "agents/neural/attack_table.hpp"
#include "agents/neural/matrix.hpp"
#include "simulator/batch/instruction_set.hpp"

namespace icebreaker {

struct NeuralKernels {
  void (*drop_zeros)(const Matrix& dense, SparseRows& sparse);
  // outputs = biases + inputs × weights, and then perhaps a ReLU.
  void (*multiply)(const SparseRows& inputs, const PackedWeights& weights, bool rectify,
                   Matrix& outputs);
  // Over the actions that the mask allows. `scores` begins a row of a Matrix.
  void (*softmax)(const float* scores, std::span<const std::uint8_t, action_count> mask,
                  double temperature, std::span<float, action_count> chances);
  void (*reach)(const AttackTable& attacks, const AttackScene& scene, AttackTable::Column& frames);
  // Multiplies and adds in registers alone, to find the core's peak. Returns how many pairs.
  double (*spin)(int rounds);
};

const NeuralKernels& neural_kernels(InstructionSet set = best_instruction_set());

}  // namespace icebreaker
