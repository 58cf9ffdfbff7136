// Matrix products in 16-bit fixed point, for learning. Play keeps to floats.
//
// Each row of the left factor and each column of the right is scaled to one Euclidean norm, so by
// Cauchy and Schwarz no sum can overflow. A product's error is about 0.2% of a typical entry, as
// bfloat16's is. But every vector unit multiplies and adds these at twice the rate of floats, and
// they take half of the cache.
//
// Every Matrix here must have zeros in its padding, and is left so.
#pragma once

#include "agents/neural/action_mask.hpp"
#include "agents/neural/matrix.hpp"
#include "simulator/batch/instruction_set.hpp"

namespace icebreaker {

// A left factor, without its zeros.
struct FixedRows {
  struct Term {
    std::int16_t value;
    std::uint16_t offset;  // Of its row in a block of the right factor, in units of 8 bytes.
  };
  static constexpr int most_columns = 4096;
  // Terms of 0 bring each row's count to a multiple of this.
  static constexpr int group = 4;

  [[nodiscard]] int rows() const { return static_cast<int>(scales.size()); }

  std::vector<int> starts;  // Of each row in `terms`, and of the row after the last.
  std::vector<Term> terms;
  std::vector<float> scales;
};

// A right factor. It lies in blocks of columns, each of which stays in the nearest cache while the
// whole left factor goes by.
struct FixedColumns {
  struct alignas(64) BlockRow {
    std::int16_t values[FloatBlock::size];
  };

  int rows = 0;
  std::vector<BlockRow> blocks;
  Matrix scales;  // One row.
};

// What is done with a product before it is stored.
struct Epilogue {
  float scale = 1;
  // Added to it, times its own scale. It may be the result itself, or one row for all.
  const Matrix* addend = nullptr;
  float addend_scale = 1;
  bool rectify = false;
  const Matrix* gate = nullptr;  // The result is 0 wherever this is.
};

struct LearningKernels {
  void (*transpose)(const Matrix& from, Matrix& to);
  void (*round_rows)(const Matrix& from, FixedRows& to);
  void (*round_columns)(const Matrix& from, FixedColumns& to);
  // Returns how many multiply-adds it made.
  std::int64_t (*multiply)(const FixedRows& left, const FixedColumns& right,
                           const Epilogue& epilogue, Matrix& result);
  // Adds each row of `from` to the one row of `sums`.
  void (*add_rows)(const Matrix& from, Matrix& sums);
  // Over the actions that the mask allows, to about six digits. `scores` begins a row of a Matrix.
  void (*softmax)(const float* scores, const ActionMask& mask, FloatBlock& chances);
  // Multiplies and adds in registers alone, to find the core's peak. Returns how many pairs.
  double (*spin)(int rounds);
};

const LearningKernels& learning_kernels(InstructionSet set = best_instruction_set());

}  // namespace icebreaker
