#include "simulator/state.hpp"

#include <algorithm>
#include <cstdlib>

#include "simulator/error.hpp"

namespace icebreaker {

bool Projectiles::operator==(const Projectiles& others) const {
  return overflowed_ == others.overflowed_ && std::ranges::equal(*this, others);
}

State opening_state(const Matchup& matchup) {
  constexpr PerSide<int> start_x{100, 460};
  constexpr int start_y = 335;
  State state;
  for (const Side side : both_sides) {
    Fighter& fighter = state.fighters[side];
    fighter.hp = matchup.start_hp[side];
    fighter.x = start_x[side] + matchup.characters[side].sprite.start_offset[side];
    fighter.y = start_y;
    fighter.timer = 1;
    fighter.facing_right = side == Side::p1;
  }
  return state;
}

int distance_x(const State& state, const Matchup& matchup) {
  return std::abs(state.fighters.p1.body(matchup.characters.p1).centre_x() -
                  state.fighters.p2.body(matchup.characters.p2).centre_x());
}

void require_all_projectiles(const State& state, const Matchup& matchup) {
  if (!state.projectiles.overflowed()) return;
  throw InputError(matchup.characters.p1.name, " against ", matchup.characters.p2.name,
                   " put more than ", Projectiles::capacity,
                   " projectiles in the air, which is the simulator's limit. Lower attack.Active "
                   "on the projectile rows of Motion.csv.");
}

}  // namespace icebreaker
