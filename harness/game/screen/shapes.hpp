// What is drawn with no art: the viewer's figures, and text.
#pragma once

#include "harness/game/screen/canvas.hpp"
#include "simulator/state.hpp"

namespace icebreaker {

inline constexpr PerSide<Pixel> figure_colours{rgb(77, 180, 255), rgb(255, 162, 87)};

// As figure.js draws it in a page.
void draw_figure(Canvas& canvas, const Fighter& fighter, const Character& character, int frame,
                 Pixel colour);
void draw_ellipse(Canvas& canvas, const Box& box, Pixel colour);

// In white, with capitals 7 times `scale` pixels high. The text is printable ASCII.
void draw_text(Canvas& canvas, std::string text, int left, int top, int scale);

}  // namespace icebreaker
