#include "harness/game/screen/shapes.hpp"

#include <stb/stb_easy_font.h>

#include <cmath>

namespace icebreaker {
namespace {

struct Point {
  float x;
  float y;
};

// Joints are forward of the body's centre and down from its top, in body heights.
struct Pose {
  using Limb = std::array<Point, 2>;

  Point head{0.02, 0.09};
  Point neck{0.01, 0.19};
  Point hip{-0.01, 0.55};
  std::array<Limb, 2> arms{{{{{0.1, 0.34}, {0.17, 0.23}}}, {{{0.03, 0.37}, {0.11, 0.29}}}}};
  std::array<Limb, 2> legs{{{{{0.09, 0.76}, {0.1, 1}}}, {{{-0.04, 0.78}, {-0.12, 1}}}}};
};

bool is_named_with(Action action, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return name_of(action).find(word) != word.npos; });
}

Pose pose_of(Action action) {
  using Limb = Pose::Limb;
  Pose pose;
  if (is_named_with(action, {"CROUCH", "LANDING", "RISE"})) {
    pose.hip = {-0.06, 0.68};
    pose.legs = {Limb{{{0.18, 0.7}, {0.12, 1}}}, Limb{{{0.06, 0.88}, {-0.16, 1}}}};
  } else if (is_named_with(action, {"AIR", "JUMP"})) {
    pose.legs = {Limb{{{0.15, 0.66}, {0.06, 0.88}}}, Limb{{{0.04, 0.76}, {-0.12, 0.9}}}};
  }
  if (is_named_with(action, {"GUARD"})) {
    pose.arms = {Limb{{{0.14, 0.3}, {0.15, 0.08}}}, Limb{{{0.1, 0.33}, {0.13, 0.13}}}};
  } else if (is_named_with(action, {"RECOV", "SUFFER", "CHANGE_DOWN"})) {
    pose.head = {-0.14, 0.11};
    pose.neck = {-0.09, 0.21};
    pose.arms = {Limb{{{0.05, 0.24}, {0.16, 0.16}}}, Limb{{{-0.02, 0.36}, {0.1, 0.42}}}};
  } else if (action == Action::down) {
    pose = {{-0.42, 0.92},
            {-0.32, 0.95},
            {0.02, 0.96},
            {Limb{{{-0.2, 0.86}, {-0.08, 0.92}}}, Limb{{{-0.2, 0.98}, {-0.06, 0.98}}}},
            {Limb{{{0.2, 0.84}, {0.38, 0.98}}}, Limb{{{0.22, 0.96}, {0.44, 0.98}}}}};
  }
  return pose;
}

// Two parabolas stand in for a sine, whose last bits would depend on the machine.
void swing_legs(Pose& pose, int frame) {
  constexpr int period = 19;
  const float phase = 2 * static_cast<float>(frame % period) / period - 1;
  const float stride = -0.48F * phase * (1 - std::abs(phase));
  for (const auto& [leg, sign] : {std::pair{0, 1.0F}, {1, -1.0F}}) {
    pose.legs[leg][0].x += sign * stride / 2;
    pose.legs[leg][1].x += sign * stride;
  }
}

int pixel_at(float place) { return static_cast<int>(std::floor(std::clamp(place, -1e6F, 1e6F))); }

// All that is within `radius` of the line.
void draw_stroke(Canvas& canvas, Point from, Point to, float radius, Pixel colour) {
  const Point along{to.x - from.x, to.y - from.y};
  const float per_square = 1 / std::max(along.x * along.x + along.y * along.y, 1.0F);
  canvas.fill_where(
      {pixel_at(std::min(from.x, to.x) - radius), pixel_at(std::min(from.y, to.y) - radius),
       pixel_at(std::max(from.x, to.x) + radius) + 1,
       pixel_at(std::max(from.y, to.y) + radius) + 1},
      colour, [=](float x, float y) {
        const Point offset{x + 0.5F - from.x, y + 0.5F - from.y};
        const float share =
            std::min(std::max((offset.x * along.x + offset.y * along.y) * per_square, 0.0F), 1.0F);
        const Point away{offset.x - share * along.x, offset.y - share * along.y};
        return away.x * away.x + away.y * away.y <= radius * radius;
      });
}

Point middle_of(const Box& box) {
  return {static_cast<float>(box.left + box.right) / 2,
          static_cast<float>(box.top + box.bottom) / 2};
}

}  // namespace

void draw_figure(Canvas& canvas, const Fighter& fighter, const Character& character, int frame,
                 Pixel colour) {
  constexpr float limb_radius = 5.5;
  constexpr float head_share = 0.085;
  static const auto poses = [] {
    std::array<Pose, action_count> all;
    std::ranges::transform(all_actions, all.begin(), pose_of);
    return all;
  }();
  Pose pose = poses[index_of(fighter.action)];
  if (fighter.action >= Action::forward_walk && fighter.action <= Action::back_step)
    swing_legs(pose, frame);
  const Box body = fighter.body(character);
  const auto height = static_cast<float>(body.bottom - body.top);
  const auto at = [&](Point joint) {
    return Point{middle_of(body).x + (fighter.facing_right ? joint.x : -joint.x) * height,
                 static_cast<float>(body.top) + joint.y * height};
  };
  // A live attack takes the nearer limb with it.
  const Pose::Limb* striking = nullptr;
  Point target{};
  if (fighter.attack && character[fighter.attack->action].attack.type != AttackType::none) {
    target = middle_of(fighter.attack->box(character[fighter.attack->action].attack));
    striking = target.y > middle_of(body).y ? pose.legs.data() : pose.arms.data();
  }
  const auto draw_limb = [&](Point root, const Pose::Limb& limb) {
    if (&limb == striking) return draw_stroke(canvas, at(root), target, limb_radius, colour);
    draw_stroke(canvas, at(root), at(limb[0]), limb_radius, colour);
    draw_stroke(canvas, at(limb[0]), at(limb[1]), limb_radius, colour);
  };
  const int reach = (body.bottom - body.top) / 4;  // Of most poses.
  canvas.reserve({body.centre_x() - reach, body.top - 8, body.centre_x() + reach, body.bottom + 8});
  draw_stroke(canvas, at(pose.neck), at(pose.hip), limb_radius, colour);
  for (const Pose::Limb& arm : pose.arms) draw_limb(pose.neck, arm);
  for (const Pose::Limb& leg : pose.legs) draw_limb(pose.hip, leg);
  draw_stroke(canvas, at(pose.head), at(pose.head), std::abs(height) * head_share, colour);
}

void draw_ellipse(Canvas& canvas, const Box& box, Pixel colour) {
  const Point middle = middle_of(box);
  canvas.fill_where({box.left, box.top, box.right, box.bottom}, colour, [=](float x, float y) {
    const float across = (x + 0.5F - middle.x) / (static_cast<float>(box.right) - middle.x);
    const float down = (y + 0.5F - middle.y) / (static_cast<float>(box.bottom) - middle.y);
    return across * across + down * down <= 1;
  });
}

void draw_text(Canvas& canvas, std::string text, int left, int top, int scale) {
  struct Vertex {
    float x, y, z;
    std::uint32_t colour;
  };
  constexpr std::size_t most_quads_in_a_letter = 16;
  std::vector<std::array<Vertex, 4>> quads(most_quads_in_a_letter * text.size());
  quads.resize(stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(),
                                   static_cast<int>(quads.size() * sizeof quads[0])));
  const auto stretched = [scale](float place) { return static_cast<int>(place) * scale; };
  for (const auto& corners : quads) {
    canvas.fill({left + stretched(corners[0].x), top + stretched(corners[0].y),
                 left + stretched(corners[2].x), top + stretched(corners[2].y)},
                rgb(255, 255, 255));
  }
}

}  // namespace icebreaker
