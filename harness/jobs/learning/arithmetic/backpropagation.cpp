#include "harness/jobs/learning/arithmetic/backpropagation.hpp"

#include <algorithm>
#include <utility>

#include "agents/portable_math.hpp"

namespace icebreaker {

void RoundedNetwork::round(const LayerMatrices& parameters) {
  stages_.resize(parameters.shapes().size());
  for (std::size_t layer = 0; layer < stages_.size(); ++layer) {
    Stage& stage = stages_[layer];
    stage.activation = parameters.shapes()[layer].activation;
    stage.biases = parameters.biases(layer);
    kernels_->round_columns(parameters.weights(layer), stage.forward);
    if (layer == 0) continue;  // Nothing is passed back to the observation.
    kernels_->transpose(parameters.weights(layer), transposed_);
    kernels_->round_columns(transposed_, stage.backward);
  }
}

const Matrix& RoundedNetwork::forward(const Matrix& inputs, Scratch& scratch) const {
  scratch.outputs.resize(stages_.size());
  const Matrix* values = &inputs;
  for (std::size_t layer = 0; layer < stages_.size(); ++layer) {
    const Stage& stage = stages_[layer];
    Matrix& outputs = scratch.outputs[layer];
    kernels_->round_rows(*std::exchange(values, &outputs), scratch.left);
    scratch.multiply_adds += kernels_->multiply(
        scratch.left, stage.forward,
        {.addend = &stage.biases, .rectify = stage.activation == Activation::relu}, outputs);
    for (int row = 0; stage.activation == Activation::tanh && row < outputs.rows(); ++row) {
      for (float& sum : outputs[row]) sum = static_cast<float>(hyperbolic_tangent(sum));
    }
  }
  return *values;
}

void Backpropagation::clear_gradient() {
  for (Matrix& part : gradient_.parts()) std::ranges::fill(part.values(), 0.0F);
}

void Backpropagation::backward(const RoundedNetwork& network, const Matrix& inputs,
                               const Matrix& slopes) {
  const LearningKernels& kernels = network.kernels();
  const std::vector<RoundedNetwork::Stage>& stages = network.stages();
  auto& [outputs, left, multiply_adds] = scratch_;
  const auto scale_slopes = [&](const Matrix& by, auto scaled) {
    std::ranges::transform(slopes_.values(), by.values(), slopes_.values().begin(), scaled);
  };
  slopes_.reshape(slopes.rows(), slopes.columns());
  std::ranges::copy(slopes.values(), slopes_.values().begin());
  // An earlier layer's ReLU is the gate of the product that leads back to it.
  if (stages.back().activation == Activation::relu)
    scale_slopes(outputs.back(), [](float slope, float output) { return output != 0 ? slope : 0; });
  for (std::size_t layer = stages.size(); layer-- > 0;) {
    if (stages[layer].activation == Activation::tanh)
      scale_slopes(outputs[layer],
                   [](float slope, float output) { return slope * (1 - output * output); });
    const Matrix& taken = layer == 0 ? inputs : outputs[layer - 1];
    Matrix& of_weights = gradient_.weights(layer);
    kernels.add_rows(slopes_, gradient_.biases(layer));
    kernels.round_columns(slopes_, right_);
    kernels.transpose(taken, transposed_);
    kernels.round_rows(transposed_, left);
    multiply_adds += kernels.multiply(left, right_, {.addend = &of_weights}, of_weights);
    if (layer == 0) return;
    const bool follows_relu = stages[layer - 1].activation == Activation::relu;
    kernels.round_rows(slopes_, left);
    multiply_adds += kernels.multiply(left, stages[layer].backward,
                                      {.gate = follows_relu ? &taken : nullptr}, slopes_);
  }
}

}  // namespace icebreaker
