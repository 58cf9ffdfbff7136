// The canvas's two busiest loops in vector instructions. canvas.cpp has the plain ones.
#pragma once

#include "harness/game/screen/picture.hpp"
#include "simulator/batch/instruction_set.hpp"

namespace icebreaker {

// They work on runs of up to this many pixels, and may touch the rest of one past a row's end.
inline constexpr int kernel_run = 8;

struct CellRows {
  Pixel* first;  // At the column where the work begins.
  std::ptrdiff_t stride;
  int rows;
  int columns;
};

struct CanvasKernels {
  // Lays sources[row][offsets[column]] over each cell. Those offsets that overrun are valid too.
  void (*blend)(CellRows cells, const Pixel* const* sources, const int* offsets, bool inverted);
  // Turns each two by two cells into one grey, for fractions of a half. `rounds_up` has one for
  // each row of the result, which is 0 where its fraction is the least below a half. The result's
  // rows are `width` apart, and it is given whole runs.
  void (*halve_to_grey)(CellRows cells, const std::uint8_t* rounds_up, std::uint8_t* grey,
                        int width);
};

// Null for the scalar set.
const CanvasKernels* canvas_kernels(InstructionSet set);

}  // namespace icebreaker
