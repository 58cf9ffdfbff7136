// One layer of a network, with its numbers in PyTorch's order.
#pragma once

#include <cstdint>
#include <vector>

namespace icebreaker {

enum class Activation : std::uint8_t { none, relu, tanh };

struct Layer {
  // A convolution is 3 by 3, padded with one ring of zeros. Its values go channel by channel.
  static constexpr int window = 3;
  struct Grid {
    int height = 0;  // Of the input. A dense layer has none.
    int width = 0;
    int stride = 1;

    [[nodiscard]] int output_height() const { return (height - 1) / stride + 1; }
    [[nodiscard]] int output_width() const { return (width - 1) / stride + 1; }
    bool operator==(const Grid&) const = default;
  };

  int inputs = 0;  // Channels, for a convolution.
  int outputs = 0;
  Activation activation = Activation::none;
  Grid grid;
  std::vector<float> weights;  // fan_in() for each output in turn.
  std::vector<float> biases;

  [[nodiscard]] bool convolves() const { return grid.height > 0; }
  [[nodiscard]] int fan_in() const { return inputs * (convolves() ? window * window : 1); }
  [[nodiscard]] int input_size() const {
    return inputs * (convolves() ? grid.height * grid.width : 1);
  }
  [[nodiscard]] int output_size() const {
    return outputs * (convolves() ? grid.output_height() * grid.output_width() : 1);
  }
  bool operator==(const Layer&) const = default;
};

using Layers = std::vector<Layer>;

// Dense layers of these widths, inputs first, with a ReLU after all but the last.
inline Layers perceptron(const std::vector<int>& widths) {
  Layers layers;
  for (std::size_t i = 1; i < widths.size(); ++i)
    layers.push_back(
        {widths[i - 1], widths[i], i + 1 < widths.size() ? Activation::relu : Activation::none});
  return layers;
}

}  // namespace icebreaker
