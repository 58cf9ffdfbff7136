// Our own plain drawing of a fight. It is not the official game's art.
#pragma once

#include <span>

#include "simulator/state.hpp"

namespace icebreaker {

struct PictureShape {
  int height = 0;
  int width = 0;
  int channels = 0;  // 1 for grey, or 3 for RGB.

  [[nodiscard]] constexpr int size() const { return height * width * channels; }
};

inline constexpr PictureShape display_shape{64, 96, 1};

// Row by row. `viewer` is the bright fighter, and has the left-hand bars.
void draw_fight(const State& state, const Matchup& matchup, Side viewer, PictureShape shape,
                std::span<std::uint8_t> pixels);

}  // namespace icebreaker
