#include "simulator/packed/packed_game.hpp"

namespace icebreaker {

bool PackedGame::pack(const State& state, const Matchup& matchup) {
  if (state.projectiles.size() > projectile_slots || !lanes::fits_lanes(state, INT16_MAX))
    return false;
  lanes::write_game(game, std::identity(), state, matchup);
  recent = {.slots = lanes::narrow(state.projectiles.size())};
  for (const Side side : both_sides) recent.controls[side] = state.fighters[side].control ? 1 : 0;
  return true;
}

[[gnu::flatten]] void PackedGame::unpack(const Matchup& matchup, State& state) const {
  lanes::read_game(game, std::identity(), recent.slots, matchup, state);
}

}  // namespace icebreaker
