#include "harness/jobs/learning/backpropagation.hpp"

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// From the slopes after an activation to those before it.
void pass_back(Activation activation, const Matrix& outputs, Matrix& slopes) {
  const int columns = slopes.columns();
  for (int row = 0; activation != Activation::none && row < slopes.rows(); ++row) {
    float* const slope = slopes[row].data();
    const float* const output = outputs[row].data();
    if (activation == Activation::relu) {
      for (int i = 0; i < columns; ++i) slope[i] *= static_cast<float>(output[i] != 0);
    } else {
      for (int i = 0; i < columns; ++i) slope[i] *= 1 - output[i] * output[i];
    }
  }
}

}  // namespace

Backpropagation::Backpropagation(const Layers& layers) : network_(layers) {
  for (const Layer& layer : layers) {
    if (layer.convolves()) throw InputError("Only networks of dense layers can be trained.");
    shapes_.push_back({layer.inputs, layer.outputs, layer.activation});
    reversed_.emplace_back(layer.outputs, layer.inputs);
    gradient_.emplace_back(layer.inputs, layer.outputs);
  }
  restart(layers);
}

void Backpropagation::restart(const Layers& layers) {
  network_ = Network(layers);
  for (PackedWeights& sums : gradient_) std::ranges::fill(sums.values(), 0.0F);
  // Nothing is passed back to the observation.
  for (std::size_t i = 1; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    for (int output = 0; output < layer.outputs; ++output) {
      for (int first = 0; first < layer.inputs; first += FloatBlock::size) {
        std::copy_n(&layer.weights[output * layer.inputs + first],
                    std::min(FloatBlock::size, layer.inputs - first),
                    &reversed_[i].weight(output, first));
      }
    }
  }
}

void Backpropagation::backward(Matrix& slopes) {
  const NeuralKernels& kernels = network_.kernels();
  for (std::size_t i = shapes_.size(); i-- > 0;) {
    const Network::Stage& stage = scratch_.stages[i];
    pass_back(shapes_[i].activation, stage.outputs, slopes);
    kernels.add_gradient(stage.inputs, slopes, gradient_[i]);
    if (i == 0) return;
    kernels.drop_zeros(slopes, sparse_slopes_);
    kernels.multiply(sparse_slopes_, reversed_[i], false, slopes);
  }
}

Layers Backpropagation::gradient() {
  Layers layers = shapes_;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    Layer& layer = layers[i];
    layer.weights.resize(static_cast<std::size_t>(layer.inputs) * layer.outputs);
    float* next = layer.weights.data();
    for (int output = 0; output < layer.outputs; ++output) {
      const float* const column = &gradient_[i].bias(output);
      layer.biases.push_back(*column);
      for (int input = 0; input < layer.inputs; ++input)
        *next++ = column[PackedWeights::offset_of(input)];
    }
  }
  return layers;
}

}  // namespace icebreaker
