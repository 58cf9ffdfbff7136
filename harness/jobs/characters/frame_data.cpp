#include "harness/jobs/characters/frame_data.hpp"

#include "agents/prediction/reach.hpp"
#include "simulator/motion_columns.hpp"
#include "simulator/step.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

constexpr int settling_frames = 60;
constexpr int longest_exchange = 600;

std::optional<int> advantage(Action move, const Character& character, Action stance) {
  Matchup matchup{.characters = {character, character}, .knockouts = false};
  // It covers the stage, so that contact comes as early as it can.
  matchup.characters.p1[move].attack.box = {-max_character_value, max_character_value,
                                            -max_character_value, max_character_value};
  State state = opening_state(matchup);
  while (state.frame < settling_frames) step_with_actions(state, matchup, {Action::stand, stance});
  state.fighters.p1.energy = max_energy;

  bool touched = false;
  PerSide<std::optional<int>> free_on;
  for (int frame = 0; frame < longest_exchange; ++frame) {
    step_with_actions(state, matchup, {frame == 0 ? move : Action::stand, stance});
    touched = touched || state.fighters.p1.combo > 0;
    for (const Side side : both_sides) {
      const bool done = state.fighters[side].control && (touched || side == Side::p1);
      if (done && !free_on[side]) free_on[side] = frame;
    }
    if (free_on.p1 && free_on.p2) return *free_on.p2 - *free_on.p1;
  }
  return std::nullopt;
}

std::string signed_text(std::optional<int> frames) {
  return frames ? concat(*frames > 0 ? "+" : "", *frames) : "-";
}

std::string kind_text(const AttackData& attack) {
  constexpr std::array types{"none", "high", "middle", "low", "throw"};
  return concat(types[static_cast<int>(attack.type)], attack.is_projectile() ? ", shot" : "",
                attack.knocks_down ? ", down" : "");
}

}  // namespace

MoveFacts facts_of(Action move, const Character& character) {
  const Motion& motion = character[move];
  const AttackData& attack = motion.attack;
  const int after_start_up = motion.frames - attack.start_up;
  const bool shot = attack.is_projectile();
  // The engine tests an attack on one more frame than its column says.
  const int active = shot ? attack.active + 1 : std::min(attack.active + 1, after_start_up);
  MoveFacts facts{.start_up = attack.start_up,
                  .active = std::max(active, 0),
                  .recovery = std::max(after_start_up - (shot ? 0 : active), 0),
                  .reach = attack.box.right - character[Action::stand].body.centre_x() +
                           (shot ? attack.speed_x * attack.active : 0)};
  if (can_be_asked_for(move, true)) return facts;
  facts.on_hit = advantage(move, character, Action::stand);
  if (attack.type != AttackType::grab)
    facts.on_guard = advantage(move, character, guard_against(attack.type, false));
  return facts;
}

Table frame_data_table(const Character& character) {
  Table table{
      character.name,
      {"move", "kind", "damage", "start-up", "active", "recovery", "on hit", "on guard", "reach",
       "cost", "level", "cancels"},
      {},
      "Times are in frames. Advantage is for contact on the first active frame, with landing\n"
      "and getting up counted. Reach is in pixels from the body's centre, without the move's\n"
      "own travel. A move that connects cancels from that frame, into any up to that level."};
  for (const Action move : attack_actions) {
    const Motion& motion = character[move];
    const MoveFacts facts = facts_of(move, character);
    table.rows.push_back(
        {to_text(name_of(move)), kind_text(motion.attack), to_text(motion.attack.hit_damage),
         to_text(facts.start_up), to_text(facts.active), to_text(facts.recovery),
         signed_text(facts.on_hit), signed_text(facts.on_guard), to_text(facts.reach),
         to_text(motion.cost()), to_text(motion.level),
         motion.cancel_level < 0 || motion.attack.is_projectile()
             ? "-"
             : concat("frame ", motion.cancel_frame, ", level ", motion.cancel_level)});
  }
  return table;
}

}  // namespace icebreaker
