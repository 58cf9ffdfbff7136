// What the official game puts on its screen for a state, and the picture that 4.50 gives a bot.
#pragma once

#include "harness/game/screen/art.hpp"
#include "harness/game/screen/canvas.hpp"
#include "simulator/state.hpp"

namespace icebreaker {

inline constexpr PerSide<Pixel> body_colours{rgb(0, 255, 0), rgb(255, 166, 0)};

// The matchup and the art must outlive it.
struct Scene {
  const State& state;
  const Matchup& matchup;
  const Art& art;
  int inverted_player = 0;  // As in MediaSettings. It counts only if both have one character.
  Placement::Mirror mirror = Placement::Mirror::whole;

  // These two have no picture if there is no art for it.
  [[nodiscard]] Placement fighter(Side side) const;
  [[nodiscard]] Placement projectile(const Attack& attack) const;
  // Quirk: until its start-up is over, a projectile flies and hits unseen.
  [[nodiscard]] bool is_visible(const Attack& projectile) const {
    return projectile.age > data_of(projectile).start_up;
  }
  [[nodiscard]] const AttackData& data_of(const Attack& attack) const {
    return matchup.characters[attack.owner()][attack.action].attack;
  }

  void draw_fighter(Canvas& canvas, Side side) const;
  void draw_projectiles(Canvas& canvas) const;
  void draw_combo_counters(Canvas& canvas) const;
  // OpenGL draws upright edges `shift` pixels further left.
  void draw_outlines(Canvas& canvas, int shift = 0) const;
};

// The fighters, projectiles, combo counters and boxes, on black.
void draw_bots_picture(Scene scene, ScreenShape shape, std::span<std::uint8_t> picture);

}  // namespace icebreaker
