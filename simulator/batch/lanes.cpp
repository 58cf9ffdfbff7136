#include "simulator/batch/lanes.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace icebreaker::lanes {
namespace {

// With every slot and both melee attacks landing on one frame, these keep each sum in 16 bits.
constexpr int max_length = 1000;
constexpr int max_speed = 100;
constexpr int max_damage = 1000;
constexpr int max_energy_change = 500;
constexpr int max_flight = 15000;

template <std::size_t count>
bool within(int limit, const int (&values)[count]) {
  int largest = 0;
  for (const int value : values) largest = std::max(largest, std::abs(value));
  return largest <= limit;
}

bool fits(const Motion& motion) {
  const AttackData& a = motion.attack;
  const Box& body = motion.body;
  return a.active >= 0 &&
         within(max_length, {body.left, body.right, body.top, body.bottom, a.box.left, a.box.right,
                             a.box.top, a.box.bottom}) &&
         within(max_speed,
                {motion.speed_x, motion.speed_y, a.speed_x, a.speed_y, a.impact_x, a.impact_y}) &&
         within(max_damage, {a.hit_damage, a.guard_damage}) &&
         within(max_energy_change, {a.start_energy, a.hit_energy, a.guard_energy, a.give_energy}) &&
         within(safe_magnitude, {motion.frames, motion.cancel_frame, motion.cancel_level,
                                 motion.level, a.start_up, a.active, a.guard_stun}) &&
         within(max_flight, {a.speed_x * (a.active + 1), a.speed_y * (a.active + 1)});
}

constexpr std::int16_t narrow(int value) { return static_cast<std::int16_t>(value); }
constexpr std::int16_t flag(bool value) { return value ? -1 : 0; }

template <template <class> class Row>
void set_row(Table<Row>& table, Action action, const std::array<int, 8>& values) {
  std::array<std::int16_t, 8> row{};
  for (std::size_t column = 0; column < row.size(); ++column) {
    row[column] = table.by_column[column][index_of(action)] = narrow(values[column]);
  }
  table.by_row[index_of(action)] = std::bit_cast<Row<std::int16_t>>(row);
}

std::array<int, 8> command_row(Command command, int level) {
  KeyHistory history;
  for (const Levers direction : {command.first(), command.middle(), command.last()})
    history.push(key_for(direction, key::none, true), 0);
  const auto started = [&](bool airborne) {
    return index_of(wanted_action(history, command.button, airborne, true, 0));
  };
  const auto [first, middle, last] =
      std::array<int, 3>{narrow(command.first()), narrow(command.middle()), narrow(command.last())};
  const int twice = lever::sequence(last, last);
  const bool would_tap =
      command.button == key::none && (twice == lever::dash || twice == lever::back_step);
  const int two_runs = middle != lever::neutral ? lever::sequence(first, middle)
                       : would_tap              ? twice
                                                : -1;
  return {first, middle, last, command.button, two_runs, level, started(false), started(true)};
}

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

void write_fighter(FighterLanes<Column>& lanes, int lane, const Fighter& fighter,
                   const Character& character) {
  for_each_number(lanes, fighter, [&]<class T>(Column& column, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      column[lane] = flag(value);
    } else {
      column[lane] = static_cast<std::int16_t>(value);
    }
  });
  lanes.keys.lever[lane] = static_cast<std::int16_t>(lever::of_key(fighter.keys.previous));
  const Attack attack = fighter.attack.value_or(Attack{});
  lanes.attack_action[lane] = narrow(index_of(attack.action));
  lanes.attack_left[lane] = narrow(attack.left);
  lanes.attack_top[lane] = narrow(attack.top);
  lanes.attack_life[lane] =
      narrow(fighter.attack ? character[attack.action].attack.active - attack.age : -1);
}

Attack attack_from(int left, int top, int action, int life, Side owner, const Matchup& matchup) {
  const int active = matchup.characters[owner].motions[action].attack.active;
  return {.left = left,
          .top = top,
          .age = static_cast<std::uint16_t>(active - life),
          .action = static_cast<Action>(action),
          .by_p2 = owner == Side::p2};
}

void write_projectile(ProjectileLanes<Column>& slot, int lane, const Attack& projectile,
                      const Matchup& matchup) {
  const AttackData& data = matchup.characters[projectile.owner()][projectile.action].attack;
  const Box box = projectile.box(data);
  slot.box.left[lane] = narrow(box.left);
  slot.box.right[lane] = narrow(box.right);
  slot.box.top[lane] = narrow(box.top);
  slot.box.bottom[lane] = narrow(box.bottom);
  slot.vx[lane] = narrow(projectile.flies_left ? -data.speed_x : data.speed_x);
  slot.vy[lane] = narrow(data.speed_y);
  slot.life[lane] = narrow(data.active - projectile.age);
  slot.action[lane] = narrow(index_of(projectile.action));
  slot.by_p2[lane] = flag(projectile.by_p2);
  slot.flies_left[lane] = flag(projectile.flies_left);
}

}  // namespace

bool fits_lanes(const Matchup& matchup) {
  return matchup.round_frames <= safe_magnitude && std::ranges::all_of(both_sides, [&](Side side) {
           const Character& character = matchup.characters[side];
           return within(max_length, {character.sprite.width, character.sprite.pivot}) &&
                  std::ranges::all_of(character.motions, fits);
         });
}

bool fits_lanes(const State& state) {
  const auto fighter_fits = [](const Fighter& f) {
    return within(safe_magnitude,
                  {f.hp, f.energy, f.x, f.y, f.vx, f.vy, f.timer, f.combo, f.last_hit_frame});
  };
  const auto projectile_fits = [](const Attack& a) {
    return within(safe_magnitude, {a.left, a.top});
  };
  return state.frame <= safe_magnitude && fighter_fits(state.fighters.p1) &&
         fighter_fits(state.fighters.p2) && state.projectiles.size() <= projectile_slots &&
         !state.projectiles.overflowed() && std::ranges::all_of(state.projectiles, projectile_fits);
}

CharacterTables tables_for(const Character& character) {
  CharacterTables tables;
  for (const Action action : all_actions) {
    const Motion& m = character[action];
    const AttackData& a = m.attack;
    set_row(tables.start, action,
            {m.frames, a.start_energy, m.speed_x, m.speed_y, static_cast<int>(m.stance),
             flag(m.control), m.level, index_of(action)});
    set_row(tables.pose, action,
            {m.body.left, m.body.right - m.body.left, m.body.top, m.body.bottom,
             m.frames - a.start_up, flag(m.lands), m.frames - m.cancel_frame, m.cancel_level});
    set_row(tables.attack, action,
            {a.box.left, a.box.right - a.box.left, a.box.top, a.box.bottom - a.box.top,
             a.is_projectile() ? -1 : a.active, a.active, a.speed_x, a.speed_y});
    set_row(tables.command, action, command_row(command_for(action), m.level));
    set_row(
        tables.damage, action,
        {a.hit_damage, a.guard_damage, a.hit_energy, a.guard_energy, a.give_energy, a.guard_stun});
    set_row(tables.impact, action,
            {a.impact_x, a.impact_y, static_cast<int>(a.type), flag(a.knocks_down)});
  }
  for (std::size_t row = 0; row < automatic_actions.size(); ++row) {
    const int action = index_of(automatic_actions[row]);
    for (std::size_t column = 0; column < tables.start.by_column.size(); ++column) {
      tables.automatic_start.by_column[column][row] = tables.start.by_column[column][action];
      tables.automatic_pose.by_column[column][row] = tables.pose.by_column[column][action];
    }
  }
  return tables;
}

void write_lane(Block& block, int lane, const State& state, const Matchup& matchup) {
  Games<Column>& games = block.games;
  games.frame[lane] = narrow(state.frame);
  for (const Side side : both_sides) {
    write_fighter(games.fighters[side], lane, state.fighters[side], matchup.characters[side]);
  }
  for (; block.slots_used < state.projectiles.size(); ++block.slots_used) {
    games.projectiles[block.slots_used] = {};
    games.projectiles[block.slots_used].life.fill(-1);
  }
  int slot = 0;
  for (const Attack& projectile : state.projectiles) {
    write_projectile(games.projectiles[slot++], lane, projectile, matchup);
  }
  for (; slot < block.slots_used; ++slot) games.projectiles[slot].life[lane] = -1;
}

void fill(Block& block, const State& state, const Matchup& matchup) {
  block.slots_used = 0;
  write_lane(block, 0, state, matchup);
  for (const Side side : both_sides) {
    FighterLanes<Column>& fighter = block.games.fighters[side];
    fighter.move_action[0] = fighter.move_frames[0] = 0;
  }
  const int used = Games<Column>::columns_with(block.slots_used);
  for (Column& column : std::span(reinterpret_cast<Column*>(&block.games), used))
    column.fill(std::int16_t{column[0]});
}

void read_lane(const Block& block, int lane, const Matchup& matchup, State& state) {
  state.frame = block.games.frame[lane];
  for (const Side side : both_sides) {
    const FighterLanes<Column>& lanes = block.games.fighters[side];
    Fighter& fighter = state.fighters[side];
    for_each_number(lanes, fighter, [&]<class T>(const Column& column, T& value) {
      value = static_cast<T>(column[lane]);
    });
    fighter.attack.reset();
    if (lanes.attack_life[lane] < 0) continue;
    fighter.attack = attack_from(lanes.attack_left[lane], lanes.attack_top[lane],
                                 lanes.attack_action[lane], lanes.attack_life[lane], side, matchup);
  }
  state.projectiles.clear();
  for (const auto& slot : std::span(block.games.projectiles).first(block.slots_used)) {
    if (slot.life[lane] < 0) continue;
    Attack projectile =
        attack_from(slot.box.left[lane], slot.box.top[lane], slot.action[lane], slot.life[lane],
                    slot.by_p2[lane] != 0 ? Side::p2 : Side::p1, matchup);
    projectile.flies_left = slot.flies_left[lane] != 0;
    state.projectiles.add(projectile);
  }
}

}  // namespace icebreaker::lanes
