// Matrices as the vector kernels read them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace icebreaker {

// Four of the widest vectors.
struct alignas(64) FloatBlock {
  static constexpr int size = 64;
  static constexpr int count_for(int floats) { return (floats + size - 1) / size; }

  float values[size];
};

// A row for each sample, padded to whole blocks. Its memory only grows.
class Matrix {
 public:
  Matrix() = default;
  // All zeros.
  Matrix(int rows, int columns) { reshape(rows, columns); }

  // With as many columns as before, the rows keep their values.
  void reshape(int rows, int columns) {
    rows_ = rows;
    columns_ = columns;
    row_blocks_ = FloatBlock::count_for(columns);
    if (std::ssize(blocks_) < rows * row_blocks()) blocks_.resize(rows * row_blocks());
  }

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int row_blocks() const { return row_blocks_; }

  std::span<float> operator[](int row) {
    return {reinterpret_cast<float*>(&blocks_[row * row_blocks()]), std::size_t(columns_)};
  }
  std::span<const float> operator[](int row) const {
    return {reinterpret_cast<const float*>(&blocks_[row * row_blocks()]), std::size_t(columns_)};
  }
  // Padding included.
  std::span<float> values() { return {reinterpret_cast<float*>(blocks_.data()), floats()}; }
  [[nodiscard]] std::span<const float> values() const {
    return {reinterpret_cast<const float*>(blocks_.data()), floats()};
  }

 private:
  [[nodiscard]] std::size_t floats() const {
    return static_cast<std::size_t>(rows_) * row_blocks() * FloatBlock::size;
  }

  std::vector<FloatBlock> blocks_;
  int rows_ = 0;
  int columns_ = 0;
  int row_blocks_ = 0;
};

// A layer's weights. Each block of outputs has its biases and then a row for each input, so that
// it stays in the nearest cache while a whole batch goes by.
class PackedWeights {
 public:
  // All zeros.
  PackedWeights(int inputs, int outputs)
      : blocks_(FloatBlock::count_for(outputs) * (inputs + 1)),
        inputs_(inputs),
        outputs_(outputs) {}

  [[nodiscard]] int inputs() const { return inputs_; }
  [[nodiscard]] int outputs() const { return outputs_; }

  [[nodiscard]] float* block(int number) { return values().data() + number * block_floats(); }
  [[nodiscard]] const float* block(int number) const {
    return reinterpret_cast<const float*>(blocks_.data()) + number * block_floats();
  }
  // Where an input's row is in a block.
  static constexpr int offset_of(int input) { return (input + 1) * FloatBlock::size; }

  float& bias(int output) { return block(output / FloatBlock::size)[output % FloatBlock::size]; }
  float& weight(int input, int output) { return (&bias(output))[offset_of(input)]; }
  // Padding included.
  std::span<float> values() {
    return {reinterpret_cast<float*>(blocks_.data()), blocks_.size() * FloatBlock::size};
  }

 private:
  [[nodiscard]] int block_floats() const { return offset_of(inputs_); }

  std::vector<FloatBlock> blocks_;
  int inputs_;
  int outputs_;
};

// A matrix without its zeros, which are three quarters of an observation and most of what a ReLU
// gives.
struct SparseRows {
  std::vector<int> starts;  // Of each row in the other two, and of the row after the last.
  std::vector<std::int32_t> offsets;  // PackedWeights::offset_of() each column.
  std::vector<float> values;

  [[nodiscard]] int rows() const { return static_cast<int>(starts.size()) - 1; }
};

}  // namespace icebreaker
