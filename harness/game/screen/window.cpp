#include "harness/game/screen/window.hpp"

#include "harness/game/screen/shapes.hpp"
#include "simulator/random.hpp"

namespace icebreaker {
namespace {

constexpr Area whole_screen{0, 0, stage_width, floor_y};

Box moved_by(Box box, int dx, int dy) {
  return {box.left + dx, box.right + dx, box.top + dy, box.bottom + dy};
}

// The official game scatters them at random. Here the same hit always looks the same.
Flash hit_effect(const Contact& contact, const State& before, const Matchup& matchup) {
  const Fighter& attacker = before.fighters[contact.attacker];
  const Box box = attacker.attack.value_or(Attack()).box(
      matchup.characters[contact.attacker][contact.move].attack);
  Random random(derive_seed(before.frame, static_cast<int>(contact.attacker)));
  const int dx = random.between(-15, 14);
  const int dy = random.between(-15, 14);
  return {contact.attacker, attacker.combo + 1, moved_by(box, dx == 0 && dy == 0 ? 30 : dx, dy), 3};
}

void draw_background(Canvas& canvas, const Art& art, Background background) {
  constexpr Pixel viewers_sky = rgb(24, 46, 64);
  const bool has_picture = art.stage && !art.stage->background.empty();
  canvas.fill(whole_screen, background == Background::grey                   ? rgb(128, 128, 128)
                            : background == Background::black || has_picture ? rgb(0, 0, 0)
                                                                             : viewers_sky);
  if (background == Background::picture && has_picture)
    canvas.draw({art.stage->background.front().get(), whole_screen});
}

// The official font is the system's, so ours only keeps within its place.
void draw_label(Canvas& canvas, std::string text, int left, int top) {
  draw_text(canvas, std::move(text), left, top + 8, 2);
}

void draw_bars(Canvas& canvas, const Scene& scene, bool is_7) {
  constexpr float longest = 300;
  constexpr int low_energy = 50;
  for (const Side side : both_sides) {
    const auto draw_bar = [&](int top, int bottom, float share, Pixel colour) {
      const int length = static_cast<int>(std::clamp(share, -10.0F, 10.0F) * longest);
      const int start = side == Side::p1 ? 430 : 530;
      const int end = side == Side::p1 ? start - length : start + length;
      canvas.fill({std::min(start, end), top, std::max(start, end), bottom}, colour);
    };
    const Fighter& fighter = scene.state.fighters[side];
    const int hp = is_7 ? std::max(fighter.hp, 0) : fighter.hp;
    draw_bar(75, 95, 1, rgb(51, 51, 51));
    draw_bar(75, 95, static_cast<float>(hp) / static_cast<float>(scene.matchup.start_hp[side]),
             body_colours[side]);
    draw_bar(95, 103, static_cast<float>(fighter.energy) / max_energy,
             fighter.energy >= max_energy   ? rgb(0, 0, 255)
             : fighter.energy >= low_energy ? rgb(255, 255, 0)
                                            : rgb(255, 0, 0));
  }
}

void draw_readings(Canvas& canvas, const Scene& scene, int round, bool is_7) {
  // Quirk: 4.50 counts down from a minute, whatever the round's length.
  const std::int64_t length = is_7 ? scene.matchup.round_frames : competition_round_frames;
  const std::int64_t left_ms =
      1000 * (length - std::max(scene.state.frame - 1, 0)) / frames_per_second;
  const std::string thousandths = to_text(1000 + std::abs(left_ms) % 1000).substr(1);
  draw_label(canvas, is_7 ? concat(left_ms / 1000, ".", thousandths) : to_text(left_ms),
             is_7 ? 445 : 450, 10);
  draw_label(canvas, concat(is_7 ? "Round: " : "ROUND:", round), 850, 10);
  for (const Side side : both_sides) {
    const Fighter& fighter = scene.state.fighters[side];
    const std::string hp = concat(name_of(side), is_7 ? " HP: " : " HP:", fighter.hp);
    const std::string energy = concat(is_7 ? "Energy: " : "ENERGY:", fighter.energy);
    if (scene.matchup.knockouts) {
      const int left = side == Side::p1 ? 160 : 560;
      draw_label(canvas, hp, left, is_7 ? 45 : 50);
      draw_label(canvas, energy, left + (is_7 ? 130 : 120), is_7 ? 45 : 50);
    } else {
      const int left = side == Side::p1 ? 100 : 760;
      draw_label(canvas, hp, left, 50);
      draw_label(canvas, concat(name_of(side), " ", energy), left, is_7 ? 90 : 100);
    }
  }
}

void draw_round(Canvas& canvas, const WindowFrame& frame, const Scene& scene, WindowStyle style) {
  const bool is_7 = style.version == WindowStyle::Version::v7;
  draw_background(canvas, scene.art, style.background);
  for (const Side side : both_sides) {
    const Box body = scene.state.fighters[side].body(scene.matchup.characters[side]);
    draw_label(canvas, name_of(side), body.left + (body.right - body.left) / 3, body.top - 50);
    scene.draw_fighter(canvas, side);
  }
  scene.draw_projectiles(canvas);
  if (scene.matchup.knockouts) draw_bars(canvas, scene, is_7);
  draw_readings(canvas, scene, frame.round, is_7);
  scene.draw_combo_counters(canvas);
  scene.draw_outlines(canvas, is_7 ? 0 : 1);
  for (const Flash& flash : frame.flashes) {
    const Placement placement = flash.placement(scene.matchup, scene.art);
    if (placement.picture != nullptr) canvas.draw(placement);
  }
}

}  // namespace

Placement Flash::placement(const Matchup& matchup, const Art& art) const {
  if (!art.stage) return {};
  const Animation* animation = nullptr;
  if (combo > 0) {
    animation = &art.stage->hit_effects[std::min(combo, 4) - 1];
  } else if (const auto own = art.stage->uppercut_flashes.find(matchup.characters[side].name);
             own != art.stage->uppercut_flashes.end()) {
    animation = &own->second;
  }
  if (animation == nullptr || animation->empty()) return {};
  const Picture& picture = *animation->front();
  const int left = box.left - (picture.width - (box.right - box.left)) / 2;
  const int top = box.top - (picture.height - (box.bottom - box.top)) / 2;
  return {&picture,
          {left, top, left + picture.width, top + picture.height},
          side == Side::p2 ? Placement::Mirror::whole : Placement::Mirror::none};
}

void WindowFrame::advance(const State& present, const Matchup& matchup) {
  State before;
  state.load(before);
  state.store(present);
  if (present.frame == 1 || present.frame != before.frame + 1) return flashes.clear();
  for (Flash& flash : flashes) --flash.frames_left;
  std::erase_if(flashes, [](const Flash& flash) { return flash.frames_left == 0; });
  // A state does not say what has just hit, so the frame is played again.
  State again = before;
  std::vector<Contact> contacts;
  step(again, matchup, last_keys(present), contacts);
  for (const Contact& contact : contacts) {
    if (!matchup.characters[contact.attacker][contact.move].attack.is_projectile())
      flashes.push_back(hit_effect(contact, before, matchup));
  }
  for (const Side side : both_sides) {
    const std::optional<Attack>& tried = before.fighters[side].attack;
    if (!tried || tried->action != Action::stand_f_d_dfb || tried->age >= 2) continue;
    const Box box = present.fighters[side].attack.value_or(*tried).box(
        matchup.characters[side][tried->action].attack);
    flashes.push_back({side, 0, moved_by(box, 30, 0)});
  }
}

void draw_window(const WindowFrame& frame, const Matchup& matchup, const Art& art,
                 WindowStyle style, ScreenShape shape, std::span<std::uint8_t> picture) {
  State state;
  frame.state.load(state);
  if (state.frame > 0) return draw_window(frame, state, matchup, art, style, shape, picture);
  Canvas& canvas = Canvas::of(shape);
  draw_label(canvas, "Waiting for Round Start", 350, 200);
  canvas.finish(picture);
}

void draw_window(const WindowFrame& frame, const State& state, const Matchup& matchup,
                 const Art& art, WindowStyle style, ScreenShape shape,
                 std::span<std::uint8_t> picture) {
  const bool inverts = style.version == WindowStyle::Version::v7;
  Canvas& canvas = Canvas::of(shape);
  draw_round(canvas, frame, {state, matchup, art, inverts ? style.inverted_player : 0}, style);
  canvas.finish(picture);
}

}  // namespace icebreaker
