// Our layers as libtorch tensors.
#pragma once

#include <torch/optim/adam.h>
#include <torch/types.h>

#include "harness/jobs/learning/backend.hpp"

namespace icebreaker {

using torch::Tensor;
using Tensors = std::vector<Tensor>;

// A view with this many rows. The values must outlive it.
template <class Values>
Tensor matrix(const Values& values, std::int64_t rows) {
  using Value = std::remove_const_t<typename Values::value_type>;
  return torch::from_blob(const_cast<Value*>(values.data()), {rows, std::ssize(values) / rows},
                          c10::CppTypeToScalarType<Value>::value);
}

inline std::vector<float> floats_of(const Tensor& tensor) {
  const Tensor flat = tensor.detach().contiguous();
  return {flat.data_ptr<float>(), flat.data_ptr<float>() + flat.numel()};
}

inline Tensors joined(Tensors first, const Tensors& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// PyTorch's default for a layer with this many inputs, from the global generator.
inline Tensor random_parameter(torch::IntArrayRef sizes, int fan_in) {
  const double bound = 1 / std::sqrt(fan_in);
  return torch::empty(sizes).uniform_(-bound, bound).requires_grad_();
}

class Net {
 public:
  // A layer without weights gets random ones.
  explicit Net(const Layers& layers) {
    for (const Layer& layer : layers) {
      shapes_.push_back({layer.inputs, layer.outputs, layer.activation, layer.grid});
      for (const auto& [values, columns] :
           {std::pair{&layer.weights, layer.fan_in()}, {&layer.biases, 1}}) {
        parameters_.push_back(values->empty()
                                  ? random_parameter({layer.outputs, columns}, layer.fan_in())
                                  : matrix(*values, layer.outputs).clone().requires_grad_());
      }
    }
  }

  // A row of inputs gives a row of outputs.
  Tensor operator()(Tensor values) const {
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      const Layer& layer = shapes_[i];
      const Tensor& weights = parameters_[2 * i];
      const Tensor biases = parameters_[2 * i + 1].view(-1);
      values = layer.convolves()
                   ? torch::conv2d(
                         values.view({-1, layer.inputs, layer.grid.height, layer.grid.width}),
                         weights.view({layer.outputs, layer.inputs, Layer::window, Layer::window}),
                         biases, layer.grid.stride, Layer::window / 2)
                         .flatten(1)
                   : torch::linear(values, weights, biases);
      if (layer.activation == Activation::relu) values.relu_();
      if (layer.activation == Activation::tanh) values.tanh_();
    }
    return values;
  }

  // Each layer's weights, then its biases.
  [[nodiscard]] const Tensors& parameters() const { return parameters_; }

  [[nodiscard]] Layers layers() const {
    Layers layers = shapes_;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      layers[i].weights = floats_of(parameters_[2 * i]);
      layers[i].biases = floats_of(parameters_[2 * i + 1]);
    }
    return layers;
  }
  [[nodiscard]] const Layers& shapes() const { return shapes_; }

 private:
  Layers shapes_;
  Tensors parameters_;
};

inline void set_learning_rate(torch::optim::Adam& optimiser, double rate) {
  optimiser.param_groups().front().options().set_lr(rate);
}

}  // namespace icebreaker
