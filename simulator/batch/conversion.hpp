// Between a State and the 16-bit layout. at(field) is the one game's number in that field.
#pragma once

#include "simulator/batch/lanes.hpp"

namespace icebreaker::lanes {

constexpr std::int16_t narrow(int value) { return static_cast<std::int16_t>(value); }
constexpr std::int16_t flag(bool value) { return value ? -1 : 0; }

// Calls visit(column, field) for each field that is kept as it is.
template <class Lanes, class OneFighter, class Visit>
void for_each_number(Lanes& lanes, OneFighter& fighter, Visit visit) {
  visit(lanes.hp, fighter.hp);
  visit(lanes.energy, fighter.energy);
  visit(lanes.x, fighter.x);
  visit(lanes.y, fighter.y);
  visit(lanes.vx, fighter.vx);
  visit(lanes.vy, fighter.vy);
  visit(lanes.timer, fighter.timer);
  visit(lanes.combo, fighter.combo);
  visit(lanes.last_hit_frame, fighter.last_hit_frame);
  visit(lanes.action, fighter.action);
  visit(lanes.stance, fighter.stance);
  visit(lanes.facing_right, fighter.facing_right);
  visit(lanes.control, fighter.control);
  visit(lanes.confirmed, fighter.confirmed);
  visit(lanes.keys.runs, fighter.keys.runs);
  visit(lanes.keys.joined, fighter.keys.joined);
  visit(lanes.keys.previous, fighter.keys.previous);
  for (int run = 0; run < 4; ++run) visit(lanes.keys.held_on[run], fighter.keys.held_on[run]);
}

template <class C>
void write_fighter(FighterLanes<C>& lanes, auto at, const Fighter& fighter,
                   const Character& character) {
  for_each_number(lanes, fighter, [&]<class T>(C& column, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      at(column) = flag(value);
    } else {
      at(column) = static_cast<std::int16_t>(value);
    }
  });
  at(lanes.keys.lever) = static_cast<std::int16_t>(lever::of_key(fighter.keys.previous));
  const Attack attack = fighter.attack.value_or(Attack{});
  at(lanes.attack_action) = narrow(index_of(attack.action));
  at(lanes.attack_left) = narrow(attack.left);
  at(lanes.attack_top) = narrow(attack.top);
  at(lanes.attack_life) =
      narrow(fighter.attack ? character[attack.action].attack.active - attack.age : -1);
}

inline Attack attack_from(int left, int top, int action, int life, Side owner,
                          const Matchup& matchup) {
  const int active = matchup.characters[owner].motions[action].attack.active;
  return {.left = left,
          .top = top,
          .age = static_cast<std::uint16_t>(active - life),
          .action = static_cast<Action>(action),
          .by_p2 = owner == Side::p2};
}

template <class C>
void write_projectile(ProjectileLanes<C>& slot, auto at, const Attack& projectile,
                      const Matchup& matchup) {
  const AttackData& data = matchup.characters[projectile.owner()][projectile.action].attack;
  const Box box = projectile.box(data);
  at(slot.box.left) = narrow(box.left);
  at(slot.box.right) = narrow(box.right);
  at(slot.box.top) = narrow(box.top);
  at(slot.box.bottom) = narrow(box.bottom);
  at(slot.vx) = narrow(projectile.flies_left ? -data.speed_x : data.speed_x);
  at(slot.vy) = narrow(data.speed_y);
  at(slot.life) = narrow(data.active - projectile.age);
  at(slot.action) = narrow(index_of(projectile.action));
  at(slot.by_p2) = flag(projectile.by_p2);
  at(slot.flies_left) = flag(projectile.flies_left);
}

// It leaves the slots after the state's projectiles alone.
template <class C, int capacity>
void write_game(Games<C, capacity>& games, auto at, const State& state, const Matchup& matchup) {
  at(games.frame) = narrow(state.frame);
  for (const Side side : both_sides)
    write_fighter(games.fighters[side], at, state.fighters[side], matchup.characters[side]);
  for (int slot = 0; const Attack& projectile : state.projectiles)
    write_projectile(games.projectiles[slot++], at, projectile, matchup);
}

// All but its attack.
template <class C>
void read_numbers(const FighterLanes<C>& lanes, auto at, Fighter& fighter) {
  for_each_number(lanes, fighter,
                  [&]<class T>(const C& column, T& value) { value = static_cast<T>(at(column)); });
}

template <class C, int capacity>
void read_game(const Games<C, capacity>& games, auto at, int slots, const Matchup& matchup,
               State& state) {
  state.frame = at(games.frame);
  for (const Side side : both_sides) {
    const FighterLanes<C>& lanes = games.fighters[side];
    Fighter& fighter = state.fighters[side];
    read_numbers(lanes, at, fighter);
    fighter.attack.reset();
    if (at(lanes.attack_life) < 0) continue;
    fighter.attack = attack_from(at(lanes.attack_left), at(lanes.attack_top),
                                 at(lanes.attack_action), at(lanes.attack_life), side, matchup);
  }
  state.projectiles.clear();
  for (const auto& slot : std::span(games.projectiles).first(slots)) {
    if (at(slot.life) < 0) continue;
    Attack projectile =
        attack_from(at(slot.box.left), at(slot.box.top), at(slot.action), at(slot.life),
                    at(slot.by_p2) != 0 ? Side::p2 : Side::p1, matchup);
    projectile.flies_left = at(slot.flies_left) != 0;
    state.projectiles.add(projectile);
  }
}

}  // namespace icebreaker::lanes
