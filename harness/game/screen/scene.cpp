#include "harness/game/screen/scene.hpp"

#include "harness/game/screen/shapes.hpp"

namespace icebreaker {
namespace {

constexpr Pixel attack_colour = rgb(255, 0, 0);

void draw_outline(Canvas& canvas, const Box& box, Pixel colour, int shift) {
  if (box.right < box.left || box.bottom < box.top) return;
  for (const int x : {box.left - shift, box.right - shift})
    canvas.fill({x, box.top, x + 1, box.bottom + 1 - shift}, colour);
  for (const int y : {box.top, box.bottom})
    canvas.fill({box.left, y, box.right + 1 - shift, y + 1}, colour);
}

Placement at_own_size(const Picture& picture, int left, int top) {
  return {&picture, {left, top, left + picture.width, top + picture.height}};
}

}  // namespace

Placement Scene::fighter(Side side) const {
  const Fighter& self = state.fighters[side];
  const Character& character = matchup.characters[side];
  Placement placement{
      .area = {self.x, self.y, self.x + character.sprite.width, self.y + character.sprite.height},
      .mirror = self.facing_right ? Placement::Mirror::none : mirror,
      .inverted = inverted_player == 1 + static_cast<int>(side) &&
                  character.name == matchup.characters[other(side)].name};
  if (!art.fighters[side]) return placement;
  const Animation& animation = art.fighters[side]->animations[index_of(self.action)];
  const int frames = std::max(character[self.action].frames, 1);
  // Quirk: a timer below 0 runs it backward, and past its last file comes the first.
  const std::size_t number = (frames - std::abs(self.timer) % frames) % frames;
  placement.picture = animation[number < animation.size() ? number : 0].get();
  return placement;
}

Placement Scene::projectile(const Attack& attack) const {
  constexpr std::size_t frames_per_file = 5;
  if (!art.stage || !art.fighters[attack.owner()]) return {};
  const Animation& animation =
      attack.action == Action::stand_d_df_fc ? art.stage->super_fireball : art.stage->fireball;
  const Picture& picture = *animation[attack.age % animation.size() / frames_per_file];
  const AttackData& data = data_of(attack);
  const Box box = attack.box(data);
  const bool goes_left = (attack.flies_left ? -data.speed_x : data.speed_x) < 0;
  Placement placement = at_own_size(
      picture, goes_left ? box.left - picture.width / 6 : box.right - 5 * picture.width / 6,
      box.top - (picture.height - (box.bottom - box.top)) / 2);
  if (goes_left) placement.mirror = mirror;
  return placement;
}

void Scene::draw_fighter(Canvas& canvas, Side side) const {
  const Placement placement = fighter(side);
  if (placement.picture != nullptr) return canvas.draw(placement);
  draw_figure(canvas, state.fighters[side], matchup.characters[side], state.frame,
              figure_colours[side] ^ (placement.inverted ? 0xffffff : 0));
}

void Scene::draw_projectiles(Canvas& canvas) const {
  for (const Attack& attack : state.projectiles) {
    if (!is_visible(attack)) continue;
    const Placement placement = projectile(attack);
    placement.picture != nullptr
        ? canvas.draw(placement)
        : draw_ellipse(canvas, attack.box(data_of(attack)), figure_colours[attack.owner()]);
  }
}

void Scene::draw_combo_counters(Canvas& canvas) const {
  constexpr PerSide<int> lefts{100, 760};
  constexpr int top = 150;
  constexpr int digit_room = 70;
  for (const Side side : both_sides) {
    const int count = std::min(state.fighters[side].combo, 9);
    if (count < 1) continue;
    if (!art.stage) {
      draw_text(canvas, concat(count, " HIT"), lefts[side], top, 7);
      continue;
    }
    canvas.draw(at_own_size(*art.stage->digits[count], lefts[side], top));
    canvas.draw(at_own_size(*art.stage->hit_text.front(), lefts[side] + digit_room, top));
  }
}

void Scene::draw_outlines(Canvas& canvas, int shift) const {
  const auto outline = [&](const Attack& attack) {
    draw_outline(canvas, attack.box(data_of(attack)), attack_colour, shift);
  };
  for (const Side side : both_sides) {
    const Fighter& self = state.fighters[side];
    draw_outline(canvas, self.body(matchup.characters[side]), body_colours[side], shift);
    if (self.attack) outline(*self.attack);
  }
  for (const Attack& attack : state.projectiles) {
    if (is_visible(attack)) outline(attack);
  }
}

void draw_bots_picture(Scene scene, ScreenShape shape, std::span<std::uint8_t> picture) {
  scene.mirror = Placement::Mirror::half_the_area;
  Canvas& canvas = Canvas::of(shape);
  for (const Side side : both_sides) scene.draw_fighter(canvas, side);
  scene.draw_projectiles(canvas);
  scene.draw_combo_counters(canvas);
  scene.draw_outlines(canvas);
  canvas.finish(picture);
}

}  // namespace icebreaker
