#include "simulator/batch/lanes.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "simulator/batch/conversion.hpp"
#include "simulator/step.hpp"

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

template <template <class> class Row>
Row<std::int16_t> narrow_row(const std::array<int, 8>& values) {
  std::array<std::int16_t, 8> row{};
  std::ranges::transform(values, row.begin(), narrow);
  return std::bit_cast<Row<std::int16_t>>(row);
}

template <template <class> class Row>
void set_row(ByRow<Row>& table, Action action, const std::array<int, 8>& values) {
  table.rows[index_of(action)] = narrow_row<Row>(values);
}

// Copies the rows of these actions into columns.
template <template <class> class Row>
void transpose_rows(const ByRow<Row>& table, std::span<const Action> actions, auto& columns) {
  for (std::size_t place = 0; place < actions.size(); ++place) {
    const auto row =
        std::bit_cast<std::array<std::int16_t, 8>>(table.rows[index_of(actions[place])]);
    for (std::size_t column = 0; column < row.size(); ++column)
      columns[column][place] = row[column];
  }
}

template <template <class> class... Row>
void add_columns(CharacterTables& tables) {
  (transpose_rows<Row>(tables, all_actions, static_cast<ByColumn<Row>&>(tables).columns), ...);
}

template <template <class> class... Row>
void add_short_columns(CharacterTables& tables) {
  (transpose_rows<Row>(tables, automatic_actions,
                       static_cast<Automatic<Row>&>(tables).short_columns),
   ...);
}

int holding_level(const Character& character) {
  int lowest = std::min(character[Action::air].level, character[Action::air_guard].level);
  for (const Action action : lever::ground_moves)
    lowest = std::min(lowest, character[action].level);
  return lowest;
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

struct InLane {
  auto& operator()(auto& column) const { return column[lane]; }

  int lane;
};

}  // namespace

bool fits_lanes(const Matchup& matchup) {
  return matchup.round_frames <= safe_magnitude && std::ranges::all_of(both_sides, [&](Side side) {
           const Character& character = matchup.characters[side];
           return within(max_length, {character.sprite.width, character.sprite.pivot}) &&
                  std::ranges::all_of(character.motions, fits);
         });
}

bool fits_lanes(const State& state, int magnitude) {
  const auto fighter_fits = [=](const Fighter& f) {
    return within(magnitude,
                  {f.hp, f.energy, f.x, f.y, f.vx, f.vy, f.timer, f.combo, f.last_hit_frame});
  };
  const auto projectile_fits = [=](const Attack& a) { return within(magnitude, {a.left, a.top}); };
  return state.frame <= magnitude && fighter_fits(state.fighters.p1) &&
         fighter_fits(state.fighters.p2) && state.projectiles.size() <= projectile_slots &&
         !state.projectiles.overflowed() && std::ranges::all_of(state.projectiles, projectile_fits);
}

CharacterRows rows_for(const Character& character) {
  CharacterRows tables;
  for (const Action action : all_actions) {
    const Motion& m = character[action];
    const AttackData& a = m.attack;
    set_row<StartRow>(tables, action,
                      {m.frames, a.start_energy, m.speed_x, m.speed_y, static_cast<int>(m.stance),
                       flag(m.control), m.level, index_of(action)});
    set_row<PoseRow>(
        tables, action,
        {m.body.left, m.body.right - m.body.left, m.body.top, m.body.bottom, m.frames - a.start_up,
         flag(m.lands), m.frames - m.cancel_frame, m.cancel_level});
    set_row<AttackRow>(tables, action,
                       {a.box.left, a.box.right - a.box.left, a.box.top, a.box.bottom - a.box.top,
                        a.is_projectile() ? -1 : a.active, a.active, a.speed_x, a.speed_y});
    set_row<CommandRow>(tables, action, command_row(command_for(action), m.level));
    set_row<DamageRow>(
        tables, action,
        {a.hit_damage, a.guard_damage, a.hit_energy, a.guard_energy, a.give_energy, a.guard_stun});
    set_row<ImpactRow>(tables, action,
                       {a.impact_x, a.impact_y, static_cast<int>(a.type), flag(a.knocks_down)});
  }
  const Sprite& sprite = character.sprite;
  tables.build =
      narrow_row<BuildRow>({sprite.width, sprite.width - 2 * sprite.pivot,
                            index_of(touchdown_action(character)), holding_level(character)});
  return tables;
}

CharacterTables tables_for(const Character& character) {
  CharacterTables tables{rows_for(character)};
  add_columns<StartRow, PoseRow, AttackRow, CommandRow, DamageRow, ImpactRow>(tables);
  add_short_columns<StartRow, PoseRow>(tables);
  return tables;
}

void write_lane(Block& block, int lane, const State& state, const Matchup& matchup) {
  Games<Column>& games = block.games;
  for (; block.slots_used < state.projectiles.size(); ++block.slots_used) {
    games.projectiles[block.slots_used] = {};
    games.projectiles[block.slots_used].life.fill(-1);
  }
  write_game(games, InLane{lane}, state, matchup);
  for (int slot = state.projectiles.size(); slot < block.slots_used; ++slot)
    games.projectiles[slot].life[lane] = -1;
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
  read_game(block.games, InLane{lane}, block.slots_used, matchup, state);
}

}  // namespace icebreaker::lanes
