#include "agents/neural/prompt.hpp"

#include "agents/agent.hpp"
#include "agents/neural/data_observation.hpp"
#include "agents/neural/present_observation.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

constexpr int prompt_lead_frames = hidden_frames + 6;

Prompt::Player player_in(const State& shown, const Matchup& matchup, Side side) {
  const Fighter& f = shown.fighters[side];
  const Character& character = matchup.characters[side];
  Prompt::Player player{f.timer, f.hp, f.action, f.stance, f.body(character), f.vx, f.vy, f.energy};
  for (const Attack& projectile : shown.projectiles) {
    if (projectile.owner() != side) continue;
    const AttackData& data = character[projectile.action].attack;
    player.projectiles.push_back({data.hit_damage, projectile.box(data),
                                  projectile.flies_left ? -data.speed_x : data.speed_x,
                                  data.speed_y});
  }
  return player;
}

Fighter fighter_like(const Prompt::Player& player, const Character& character, bool facing_right) {
  const Motion& motion = character[player.action];
  Fighter fighter{.hp = player.hp,
                  .energy = player.energy,
                  .vx = player.vx,
                  .vy = player.vy,
                  .timer = player.remaining_frames,
                  .action = player.action,
                  .stance = player.stance,
                  .facing_right = facing_right,
                  .control = motion.control};
  const Box at_origin = fighter.body(character);
  fighter.x = player.body.left - at_origin.left;
  fighter.y = player.body.top - at_origin.top;
  return fighter;
}

// One that no row of the character's could have made is left out.
void add_projectile(const Prompt::Projectile& seen, const Character& character, Side owner,
                    State& state) {
  const auto* made_by = std::ranges::find_if(all_actions, [&](Action action) {
    const AttackData& data = character[action].attack;
    return data.is_projectile() && data.hit_damage == seen.damage &&
           std::abs(data.speed_x) == std::abs(seen.vx) && data.speed_y == seen.vy;
  });
  if (made_by == all_actions.end()) return;
  state.projectiles.add({.left = seen.box.left,
                         .top = seen.box.top,
                         .action = *made_by,
                         .by_p2 = owner == Side::p2,
                         .flies_left = seen.vx != character[*made_by].attack.speed_x});
}

}  // namespace

Prompt prompt_of(const State& shown, const Matchup& matchup, Side side) {
  return {player_in(shown, matchup, side), player_in(shown, matchup, other(side)), shown.frame - 1};
}

void forecast_from(const Prompt& prompt, const Matchup& matchup, Side side, Forecast& forecast) {
  State& state = forecast.state;
  state.frame = prompt.frame + 1;
  state.projectiles.clear();
  const bool faces_right = prompt.self.body.centre_x() < prompt.opponent.body.centre_x();
  PerSide<Action> held{};
  for (const Side whose : both_sides) {
    const Prompt::Player& player = whose == side ? prompt.self : prompt.opponent;
    const Character& character = matchup.characters[whose];
    state.fighters[whose] = fighter_like(player, character, faces_right == (whose == side));
    held[whose] = held_action(state.fighters[whose]);
    for (const Prompt::Projectile& seen : player.projectiles)
      add_projectile(seen, character, whose, state);
  }
  forecast.surprising_frames = forecast.their_free_frames = 0;
  for (int i = 0; i < prompt_lead_frames && !round_over(state, matchup); ++i) {
    forecast.their_free_frames += state.fighters[other(side)].control ? 1 : 0;
    step_with_actions(state, matchup, held);
  }
}

ActionMask commandable(const Fighter& fighter, const MaskTable& table) {
  ActionMask mask = table.affordable(fighter);
  for (const Action unnamed : {Action::stand, Action::air}) mask[gym_number_of(unnamed)] = 0;
  for (const Action guard : {Action::stand_guard, Action::crouch_guard})
    mask[gym_number_of(guard)] = 1;
  return mask;
}

void encode_shown(Observation observation, const State& shown, const Matchup& matchup,
                  const MoveTables& tables, Side side, std::span<float> values) {
  if (observation == Observation::data) return encode_data(shown, matchup, side, values);
  Forecast forecast;
  forecast_from(prompt_of(shown, matchup, side), matchup, side, forecast);
  encode_present(forecast, matchup, tables, side, values);
}

}  // namespace icebreaker
