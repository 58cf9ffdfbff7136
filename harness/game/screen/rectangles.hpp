// The observation display-1: a plain grey drawing of a fight, in rectangles.
#pragma once

#include "harness/game/screen/canvas.hpp"
#include "simulator/state.hpp"

namespace icebreaker {

inline constexpr ScreenShape display_shape{96, 64, true};

// Row by row. `viewer` is the bright fighter, and has the left-hand bars.
void draw_rectangles(const State& state, const Matchup& matchup, Side viewer,
                     std::span<std::uint8_t> pixels);

}  // namespace icebreaker
