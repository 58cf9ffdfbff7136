// One of the game's picture files, in memory.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/base/support/files.hpp"

namespace icebreaker {

// From the lowest byte: red, green, blue and alpha.
using Pixel = std::uint32_t;

constexpr Pixel rgb(unsigned red, unsigned green, unsigned blue) {
  return red | green << 8 | blue << 16 | 0xff000000;
}

// Each channel times factor / 255, rounded to the nearest.
constexpr Pixel scaled(Pixel pixel, unsigned factor) {
  constexpr Pixel alternate = 0x00ff00ff;
  const auto two_channels = [factor](Pixel both) {
    const Pixel product = both * factor + 0x00800080;
    return (product + (product >> 8 & alternate)) >> 8 & alternate;
  };
  return two_channels(pixel & alternate) | two_channels(pixel >> 8 & alternate) << 8;
}

// Unlike a Box, it ends before `right` and `bottom`.
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] constexpr int width() const { return right - left; }
  [[nodiscard]] constexpr int height() const { return bottom - top; }
  [[nodiscard]] constexpr bool is_empty() const { return left >= right || top >= bottom; }
};

struct Picture {
  // The usual small screen samples every fifth column and row of a sprite. So the pixels are kept
  // in 25 planes, by the remainders of those two, and such a drawing reads only a few planes.
  static constexpr int interlace = 5;

  // A visible pixel's place in `pixels` is the sum of these two.
  [[nodiscard]] int column_offset(int x) const {
    const unsigned column = x - visible.left;
    return static_cast<int>(column % interlace * plane_size + column / interlace);
  }
  [[nodiscard]] int row_offset(int y) const {
    const unsigned row = y - visible.top;
    return static_cast<int>(row % interlace * interlace * plane_size +
                            row / interlace * plane_width);
  }

  int width = 0;
  int height = 0;
  // Most of a sprite is transparent, so only the area with anything in it is kept.
  Area visible;
  unsigned plane_width = 0;
  unsigned plane_size = 0;
  std::vector<Pixel> pixels;  // With the colours already scaled by alpha.
  fs::path file;
};

inline constexpr std::size_t largest_picture_file = 32 << 20;
inline constexpr int longest_picture_side = 4096;

// Both throw InputError if it is no PNG file, or is damaged or too large. The first is far quicker.
void check_png(const NamedText& file);
Picture decode_png(const NamedText& file);

}  // namespace icebreaker
