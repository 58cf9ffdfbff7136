#include "agents/neural/data_observation.hpp"

#include <cstdlib>

#include "simulator/packed/packed_game.hpp"

namespace icebreaker {
namespace {

constexpr int fighter_size = 65;
constexpr int first_action = 8;
constexpr int projectile_size = 3;
constexpr int projectiles_shown = 2;

float scaled(int value, int scale) {
  return static_cast<float>(std::min(std::max(value, 0), scale)) / static_cast<float>(scale);
}

// These take a State's fighters, or a packed game's.
void encode_fighter(const auto& fighter, int foes_hp, const Matchup& matchup, Side side,
                    float* values) {
  const Character& character = matchup.characters[side];
  const Box& body = character.motions[static_cast<int>(fighter.action)].body;
  const int sides = body.left + body.right;
  const int mirroring = fighter.facing_right ? 0 : 1;
  values[0] = scaled(std::abs(health(fighter.hp, foes_hp, matchup)), competition_hp);
  values[1] = scaled(fighter.energy, max_energy);
  values[2] = scaled(2 * fighter.x + sides + 2 * mirroring * (character.sprite.width - sides),
                     2 * stage_width);
  values[3] = scaled(2 * fighter.y + body.top + body.bottom, 2 * floor_y);
  values[4] = scaled(fighter.vx + 1, 1);
  values[5] = scaled(std::abs(fighter.vx), 15);
  values[6] = scaled(fighter.vy + 1, 1);
  values[7] = scaled(std::abs(fighter.vy), 28);
  values[first_action + static_cast<int>(fighter.action)] = 1;
  values[first_action + action_count] = scaled(fighter.timer, 70);
}

// Returns where the projectiles go.
float* encode_fighters(const auto& game, const Matchup& matchup, Side side,
                       std::span<float> values) {
  std::ranges::fill(values.first<data_observation_size>(), 0.0F);
  const auto& self = game.fighters[side];
  const auto& foe = game.fighters[other(side)];
  encode_fighter(self, foe.hp, matchup, side, values.data());
  encode_fighter(foe, self.hp, matchup, other(side), &values[fighter_size]);
  values[2 * fighter_size] = scaled(game.frame - 1, competition_round_frames);
  return &values[2 * fighter_size + 1];
}

// P1's come first whichever side is played. The original shows none of a player's projectiles when
// there are more than it has room for.
class ProjectileEncoder {
 public:
  ProjectileEncoder(const Matchup& matchup, float* values) : matchup_(matchup), values_(values) {}

  void add(Side owner, Action action, const auto& box) {
    float* const own = values_ + static_cast<int>(owner) * projectiles_shown * projectile_size;
    const int earlier = counts_[static_cast<int>(owner)]++;
    if (earlier >= projectiles_shown) {
      std::fill_n(own, projectiles_shown * projectile_size, 0.0F);
      return;
    }
    float* const values = own + earlier * projectile_size;
    values[0] = scaled(matchup_.characters[owner][action].attack.hit_damage, 200);
    values[1] = scaled(box.left + box.right, 2 * stage_width);
    values[2] = scaled(box.top + box.bottom, 2 * floor_y);
  }

 private:
  const Matchup& matchup_;
  float* values_;
  std::array<int, 2> counts_{};
};

}  // namespace

[[gnu::flatten]] void encode_data(const State& state, const Matchup& matchup, Side side,
                                  std::span<float> values) {
  ProjectileEncoder projectiles(matchup, encode_fighters(state, matchup, side, values));
  for (const Attack& projectile : state.projectiles) {
    const AttackData& data = matchup.characters[projectile.owner()][projectile.action].attack;
    projectiles.add(projectile.owner(), projectile.action, projectile.box(data));
  }
}

[[gnu::flatten]] void encode_data(const PackedGame& packed, const Matchup& matchup, Side side,
                                  std::span<float> values) {
  ProjectileEncoder projectiles(matchup, encode_fighters(packed.game, matchup, side, values));
  for (const auto& slot : std::span(packed.game.projectiles).first(packed.recent.slots)) {
    if (slot.life >= 0)
      projectiles.add(static_cast<Side>(slot.by_p2 & 1), static_cast<Action>(slot.action),
                      slot.box);
  }
}

}  // namespace icebreaker
