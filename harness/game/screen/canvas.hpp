// The game's 960 by 640 screen, of which only the pixels that a smaller picture samples are drawn.
// The server resamples from four pixels for each, so at 96 by 64 that is one in 25.
#pragma once

#include <algorithm>
#include <span>

#include "harness/game/screen/kernels.hpp"
#include "simulator/types.hpp"

namespace icebreaker {

struct ScreenShape {
  int width = stage_width;
  int height = floor_y;
  bool grey = false;

  // Throws InputError unless each side is from 1 to the limit.
  void check() const;
  [[nodiscard]] constexpr int channels() const { return grey ? 1 : 3; }
  [[nodiscard]] constexpr std::size_t size() const {
    return static_cast<std::size_t>(width) * height * channels();
  }
  bool operator==(const ScreenShape&) const = default;
};

// A picture, stretched over an area of the screen.
struct Placement {
  // Quirk: the bot's picture of 4.50 mirrors only as many columns as half the area has.
  enum class Mirror : std::uint8_t { none, whole, half_the_area };

  const Picture* picture = nullptr;
  Area area;
  Mirror mirror = Mirror::none;
  bool inverted = false;
};

class Canvas {
 public:
  // This thread's own, black all over. It lasts until the next call.
  static Canvas& of(ScreenShape shape);

  Canvas(ScreenShape shape, InstructionSet set);

  void draw(const Placement& placement);
  // Before many small shapes within this area, which are then resampled together.
  void reserve(const Area& area) { touch(area); }
  void fill(const Area& area, Pixel colour) {
    fill_where(area, colour, [](float /*x*/, float /*y*/) { return true; });
  }
  template <class Inside>
  void fill_where(const Area& area, Pixel colour, Inside is_inside) {
    const Area cells = touch(area);
    const int* __restrict places = columns_.places.data();
    for (int row = cells.top; row < cells.bottom; ++row) {
      Pixel* line = row_at(row);
      const auto y = static_cast<float>(rows_.places[row]);
      for (int column = cells.left; column < cells.right; ++column)
        line[column] = is_inside(static_cast<float>(places[column]), y) ? colour : line[column];
    }
  }

  // Writes the picture, top row first, and leaves the canvas black again.
  void finish(std::span<std::uint8_t> picture);

 private:
  // The two lines that one line of the result is mixed from.
  struct Tap {
    int first;
    int second;
    unsigned fraction;  // The share of the second, in 65,536ths.
  };
  // The columns or rows of the screen that are sampled.
  struct Axis {
    // Each position is a line of the screen, with 16 fractional bits.
    Axis(const std::vector<std::int64_t>& positions, int length);

    [[nodiscard]] int index_from(int place) const {
      return index_at[std::clamp<int>(place, 0, static_cast<int>(index_at.size()) - 1)];
    }

    std::vector<int> places;    // On the screen.
    std::vector<int> index_at;  // By place: the first of those that is not before it.
    std::vector<Tap> taps;      // By line of the result.
    // By index: the first line of the result that uses it, and one past the last.
    std::vector<std::pair<int, int>> users;
  };

  // The same area in sampled columns and rows, which it notes as drawn on.
  Area touch(const Area& area);
  Pixel* row_at(int row) { return cells_.data() + row * columns_.places.size(); }
  CellRows rows_of(const Area& cells) {
    return {row_at(cells.top) + cells.left, std::ssize(columns_.places), cells.height(),
            cells.width()};
  }
  void resample(const Area& cells, std::uint8_t* picture);

  ScreenShape shape_;
  Axis columns_;
  Axis rows_;
  const CanvasKernels* kernels_;
  std::vector<std::uint8_t> rounds_up_;  // For halve_to_grey. Empty if that does not apply.
  std::vector<Pixel> cells_;
  std::vector<Area> touched_;
  // Room for draw() to note what each sampled column and row shows.
  std::vector<int> source_columns_;
  std::vector<const Pixel*> source_rows_;
};

}  // namespace icebreaker
