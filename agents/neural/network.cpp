#include "agents/neural/network.hpp"

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

PackedWeights packed(const Layer& layer) {
  PackedWeights weights(layer.fan_in(), layer.outputs);
  const float* next = layer.weights.data();
  for (int output = 0; output < layer.outputs; ++output) {
    weights.bias(output) = layer.biases[output];
    for (int input = 0; input < weights.inputs(); ++input) weights.weight(input, output) = *next++;
  }
  return weights;
}

// A row for each place of the output, with the inputs that it sees.
void cut_windows(const Layer& shape, std::span<const float> input, Matrix& windows) {
  const Layer::Grid& grid = shape.grid;
  windows.reshape(grid.output_height() * grid.output_width(), shape.fan_in());
  for (int place = 0; place < windows.rows(); ++place) {
    const int top = place / grid.output_width() * grid.stride - 1;
    const int left = place % grid.output_width() * grid.stride - 1;
    const std::span<float> window = windows[place];
    std::ranges::fill(window, 0.0F);
    for (int y = std::max(top, 0); y < std::min(top + Layer::window, grid.height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + Layer::window, grid.width); ++x) {
        for (int channel = 0; channel < shape.inputs; ++channel) {
          window[(channel * Layer::window + y - top) * Layer::window + x - left] =
              input[(channel * grid.height + y) * grid.width + x];
        }
      }
    }
  }
}

}  // namespace

Network::Network(const Layers& layers, InstructionSet set) : kernels_(&neural_kernels(set)) {
  for (const Layer& layer : layers)
    layers_.push_back({{layer.inputs, layer.outputs, layer.activation, layer.grid}, packed(layer)});
}

const Matrix& Network::forward(const Matrix& inputs, Scratch& scratch) const {
  if (scratch.stages.size() < layers_.size()) scratch.stages.resize(layers_.size());
  const Matrix* values = &inputs;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    Stage& stage = scratch.stages[i];
    if (layers_[i].shape.convolves()) {
      convolve(layers_[i], *values, stage, scratch);
    } else {
      multiply(layers_[i], *values, stage.inputs, stage.outputs);
    }
    values = &stage.outputs;
  }
  return *values;
}

std::span<const float> Network::forward(std::span<const float> input, Scratch& scratch) const {
  scratch.sample.reshape(1, static_cast<int>(input.size()));
  std::ranges::copy(input, scratch.sample[0].begin());
  return forward(scratch.sample, scratch)[0];
}

void Network::multiply(const Packed& layer, const Matrix& inputs, SparseRows& terms,
                       Matrix& sums) const {
  kernels_->drop_zeros(inputs, terms);
  kernels_->multiply(terms, layer.weights, layer.shape.activation == Activation::relu, sums);
  if (layer.shape.activation != Activation::tanh) return;
  for (int row = 0; row < sums.rows(); ++row) {
    for (float& sum : sums[row]) sum = static_cast<float>(hyperbolic_tangent(sum));
  }
}

void Network::convolve(const Packed& layer, const Matrix& inputs, Stage& stage,
                       Scratch& scratch) const {
  stage.outputs.reshape(inputs.rows(), layer.shape.output_size());
  for (int row = 0; row < inputs.rows(); ++row) {
    cut_windows(layer.shape, inputs[row], scratch.windows);
    multiply(layer, scratch.windows, stage.inputs, scratch.sums);
    const int places = scratch.sums.rows();
    for (int place = 0; place < places; ++place) {
      for (int channel = 0; channel < layer.shape.outputs; ++channel)
        stage.outputs[row][channel * places + place] = scratch.sums[place][channel];
    }
  }
}

}  // namespace icebreaker
