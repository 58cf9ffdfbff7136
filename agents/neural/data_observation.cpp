#include "agents/neural/data_observation.hpp"

#include <cstdlib>

namespace icebreaker {
namespace {

constexpr int fighter_size = 65;
constexpr int first_action = 8;
constexpr int projectile_size = 3;
constexpr int projectiles_shown = 2;

float scaled(int value, int scale) {
  return static_cast<float>(std::min(std::max(value, 0), scale)) / static_cast<float>(scale);
}

void encode_centre(const Box& box, std::span<float> values) {
  values[0] = scaled(box.left + box.right, 2 * stage_width);
  values[1] = scaled(box.top + box.bottom, 2 * floor_y);
}

void encode_fighter(const State& state, const Matchup& matchup, Side side,
                    std::span<float> values) {
  const Fighter& fighter = state.fighters[side];
  values[0] = scaled(std::abs(health(state, matchup, side)), competition_hp);
  values[1] = scaled(fighter.energy, max_energy);
  encode_centre(fighter.body(matchup.characters[side]), values.subspan(2));
  values[4] = static_cast<float>(fighter.vx >= 0);
  values[5] = scaled(std::abs(fighter.vx), 15);
  values[6] = static_cast<float>(fighter.vy >= 0);
  values[7] = scaled(std::abs(fighter.vy), 28);
  values[first_action + index_of(fighter.action)] = 1;
  values[first_action + action_count] = scaled(fighter.timer, 70);
}

// The original shows none of a player's projectiles when there are more than it has room for.
void encode_projectiles(const State& state, const Matchup& matchup, Side owner,
                        std::span<float> values) {
  if (std::ranges::count(state.projectiles, owner, &Attack::owner) > projectiles_shown) return;
  for (const Attack& projectile : state.projectiles) {
    if (projectile.owner() != owner) continue;
    const AttackData& data = matchup.characters[owner][projectile.action].attack;
    values[0] = scaled(data.hit_damage, 200);
    encode_centre(projectile.box(data), values.subspan(1));
    values = values.subspan(projectile_size);
  }
}

}  // namespace

[[gnu::flatten]] void encode_data(const State& state, const Matchup& matchup, Side side,
                                  std::span<float> values) {
  std::ranges::fill(values.first(data_observation_size), 0.0F);
  for (const Side each : {side, other(side)}) {
    encode_fighter(state, matchup, each, values);
    values = values.subspan(fighter_size);
  }
  values[0] = scaled(state.frame - 1, competition_round_frames);
  values = values.subspan(1);
  if (state.projectiles.empty()) return;
  // P1's come first whichever side is played.
  for (const Side owner : both_sides) {
    encode_projectiles(state, matchup, owner, values);
    values = values.subspan(projectile_size * projectiles_shown);
  }
}

}  // namespace icebreaker
