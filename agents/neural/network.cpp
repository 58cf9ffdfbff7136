#include "agents/neural/network.hpp"

#include <cstring>

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// The inputs that are not zero. After a ReLU that is about half of them.
struct Terms {
  const int* rows;
  const float* factors;
  int count;
};

// sums = the first row + the weighted sum of the given rows, for `width` outputs.
template <int lanes, int width>
[[gnu::always_inline]] inline void sum_rows(const float* block, Terms terms, float* sums) {
  using Vector [[gnu::vector_size(lanes * sizeof(float)), gnu::may_alias]] = float;
  constexpr int held = std::min(8, width / lanes);  // As many as stay in registers.
  for (int first = 0; first < width; first += held * lanes) {
    Vector total[held];
    std::memcpy(total, block + first, sizeof total);
    for (int term = 0; term < terms.count; ++term) {
      const Vector* row = reinterpret_cast<const Vector*>(block + terms.rows[term] * width + first);
#pragma GCC unroll 8
      for (int part = 0; part < held; ++part) total[part] += row[part] * terms.factors[term];
    }
    std::memcpy(sums + first, total, sizeof total);
  }
}

#ifdef __x86_64__
template <int width>
[[gnu::target("avx512f")]] void sum_rows_avx512(const float* block, Terms terms, float* sums) {
  sum_rows<16, width>(block, terms, sums);
}

template <int width>
[[gnu::target("avx2")]] void sum_rows_avx2(const float* block, Terms terms, float* sums) {
  sum_rows<8, width>(block, terms, sums);
}
#endif

template <int width>
void sum_rows_with([[maybe_unused]] InstructionSet set, const float* block, Terms terms,
                   float* sums) {
#ifdef __x86_64__
  if (set == InstructionSet::avx512) return sum_rows_avx512<width>(block, terms, sums);
  if (set == InstructionSet::avx2) return sum_rows_avx2<width>(block, terms, sums);
#endif
  sum_rows<4, width>(block, terms, sums);
}

void activate(std::span<float> values, Activation activation) {
  if (activation == Activation::relu) {
    for (float& value : values) value = std::max(value, 0.0F);
  } else if (activation == Activation::tanh) {
    for (float& value : values) value = static_cast<float>(hyperbolic_tangent(value));
  }
}

}  // namespace

Network::Network(const Layers& layers, InstructionSet set) : set_(set) {
  for (const Layer& layer : layers) {
    const int rows = layer.fan_in() + 1;
    std::vector<Block> blocks((layer.outputs + block_size - 1) / block_size * rows);
    for (int output = 0; output < layer.outputs; ++output) {
      Block* const first = &blocks[output / block_size * rows];
      first->values[output % block_size] = layer.biases[output];
      for (int input = 0; input < layer.fan_in(); ++input)
        first[input + 1].values[output % block_size] =
            layer.weights[output * layer.fan_in() + input];
    }
    layers_.push_back(
        {{layer.inputs, layer.outputs, layer.activation, layer.grid}, std::move(blocks)});
  }
}

std::span<const float> Network::forward(std::span<const float> input, Scratch& scratch) const {
  for (const Packed& layer : layers_) {
    if (layer.shape.convolves()) {
      convolve(layer, input, scratch);
    } else {
      multiply(layer, input, scratch);
      scratch.next_.assign(scratch.sums_.begin(), scratch.sums_.begin() + layer.shape.outputs);
    }
    activate(scratch.next_, layer.shape.activation);
    std::swap(scratch.values_, scratch.next_);
    input = scratch.values_;
  }
  return input;
}

// Into scratch.sums_.
void Network::multiply(const Packed& layer, std::span<const float> input, Scratch& scratch) const {
  const std::size_t rows = input.size() + 1;
  const std::size_t block_count = layer.blocks.size() / rows;
  scratch.rows_.resize(std::max(scratch.rows_.size(), rows));
  scratch.factors_.resize(scratch.rows_.size());
  scratch.sums_.resize(std::max(scratch.sums_.size(), block_count * block_size));
  int count = 0;
  for (int i = 0; i < std::ssize(input); ++i) {
    scratch.rows_[count] = i + 1;
    scratch.factors_[count] = input[i];
    count += input[i] != 0 ? 1 : 0;
  }
  for (std::size_t block = 0; block < block_count; ++block) {
    sum_rows_with<block_size>(set_, layer.blocks[block * rows].values,
                              {scratch.rows_.data(), scratch.factors_.data(), count},
                              &scratch.sums_[block * block_size]);
  }
}

// Into scratch.next_.
void Network::convolve(const Packed& layer, std::span<const float> input, Scratch& scratch) const {
  const Layer& shape = layer.shape;
  const Layer::Grid& grid = shape.grid;
  const int places = grid.output_height() * grid.output_width();
  scratch.next_.resize(shape.output_size());
  for (int place = 0; place < places; ++place) {
    const int top = place / grid.output_width() * grid.stride - 1;
    const int left = place % grid.output_width() * grid.stride - 1;
    scratch.window_.assign(shape.fan_in(), 0);
    for (int y = std::max(top, 0); y < std::min(top + Layer::window, grid.height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + Layer::window, grid.width); ++x) {
        for (int channel = 0; channel < shape.inputs; ++channel) {
          scratch.window_[(channel * Layer::window + y - top) * Layer::window + x - left] =
              input[(channel * grid.height + y) * grid.width + x];
        }
      }
    }
    multiply(layer, scratch.window_, scratch);
    for (int channel = 0; channel < shape.outputs; ++channel)
      scratch.next_[channel * places + place] = scratch.sums_[channel];
  }
}

}  // namespace icebreaker
