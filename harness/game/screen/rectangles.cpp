#include "harness/game/screen/rectangles.hpp"

#include <algorithm>
#include <cmath>

namespace icebreaker {
namespace {

using Colour = std::array<float, 3>;

constexpr std::uint8_t mid_grey = 128;
struct Palette {
  Colour body;
  Colour face;
  Colour attack;
};
constexpr Palette ours{{160, 220, 255}, {40, 110, 190}, {255, 255, 255}};
constexpr Palette theirs{{120, 40, 10}, {240, 150, 70}, {0, 0, 0}};

class GreyCanvas {
 public:
  explicit GreyCanvas(std::span<std::uint8_t> pixels) : pixels_(pixels) {
    std::ranges::fill(pixels, mid_grey);
  }

  // An edge pixel is blended by how much of it is covered, so small moves show in a small picture.
  void fill(const Box& box, Colour colour) {
    const auto shrunk = [](int value, int limit, int size) {
      return static_cast<float>(std::clamp(value, 0, limit) * size) / static_cast<float>(limit);
    };
    const auto covered = [](int pixel, float from, float to) {
      return std::min(static_cast<float>(pixel + 1), to) -
             std::max(static_cast<float>(pixel), from);
    };
    const float left = shrunk(box.left, stage_width, display_shape.width);
    const float right = shrunk(box.right, stage_width, display_shape.width);
    const float top = shrunk(box.top, floor_y, display_shape.height);
    const float bottom = shrunk(box.bottom, floor_y, display_shape.height);
    if (left >= right || top >= bottom) return;
    const float grey = 0.299F * colour[0] + 0.587F * colour[1] + 0.114F * colour[2];
    for (int y = static_cast<int>(top); static_cast<float>(y) < bottom; ++y) {
      for (int x = static_cast<int>(left); static_cast<float>(x) < right; ++x) {
        const float share = covered(x, left, right) * covered(y, top, bottom);
        std::uint8_t& pixel = pixels_[y * display_shape.width + x];
        pixel = static_cast<std::uint8_t>(std::lround(std::lerp(pixel, grey, share)));
      }
    }
  }

 private:
  std::span<std::uint8_t> pixels_;
};

void draw_bar(GreyCanvas& canvas, bool on_left, int top, double share, Colour colour) {
  constexpr int margin = 30;
  constexpr int longest = 430;
  constexpr int thickness = 20;
  const int length = static_cast<int>(longest * std::clamp(share, 0.0, 1.0));
  const int left = on_left ? margin : stage_width - margin - length;
  canvas.fill({left, left + length, top, top + thickness}, colour);
}

// A face marks the facing. A guard is a band down the front, and a move's start-up an arm.
void draw_fighter(GreyCanvas& canvas, const Fighter& fighter, const Character& character,
                  const Palette& palette) {
  const Box body = fighter.body(character);
  const int half = (body.right - body.left) / 2;
  const int front = fighter.facing_right ? body.right - half : body.left;
  const bool guards =
      fighter.action >= Action::stand_guard && fighter.action <= Action::air_guard_recov;
  canvas.fill(body, palette.body);
  canvas.fill({front, front + half, body.top,
               guards ? body.bottom : body.top + (body.bottom - body.top) / 5},
              palette.face);
  const Motion& motion = character[fighter.action];
  if (motion.attack.type == AttackType::none ||
      motion.frames - fighter.timer >= motion.attack.start_up)
    return;
  const Box coming = fighter.place(motion.attack.box, character);
  const int middle = (coming.top + coming.bottom) / 2;
  canvas.fill({coming.left, coming.right, middle - 5, middle + 5}, palette.body);
}

}  // namespace

void draw_rectangles(const State& state, const Matchup& matchup, Side viewer,
                     std::span<std::uint8_t> pixels) {
  GreyCanvas canvas(pixels);
  const auto draw_attack = [&](const Attack& attack) {
    const AttackData& data = matchup.characters[attack.owner()][attack.action].attack;
    canvas.fill(attack.box(data), (attack.owner() == viewer ? ours : theirs).attack);
  };
  for (const Side side : {other(viewer), viewer}) {
    const Fighter& fighter = state.fighters[side];
    const Palette& palette = side == viewer ? ours : theirs;
    const double full = matchup.knockouts ? matchup.start_hp[side] : competition_hp;
    draw_bar(canvas, side == viewer, 20, health(state, matchup, side) / full, palette.body);
    draw_bar(canvas, side == viewer, 50, static_cast<double>(fighter.energy) / max_energy,
             palette.attack);
    draw_fighter(canvas, fighter, matchup.characters[side], palette);
  }
  for (const Side side : both_sides) {
    if (const std::optional<Attack>& attack = state.fighters[side].attack) draw_attack(*attack);
  }
  for (const Attack& projectile : state.projectiles) draw_attack(projectile);
}

}  // namespace icebreaker
