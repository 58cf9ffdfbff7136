// The batch's memory layout: one 16-bit lane a game, one column a field.
//
// Sixteen bits put 32 games in an AVX-512 register, and a whole column of Motion.csv in two, so
// that reading a row is one shuffle a column. Each struct is a template, so that memory (Column)
// and registers (a vector) have the same fields. Flags are 0 or -1.
#pragma once

#include "simulator/rollout.hpp"
#include "simulator/script.hpp"

namespace icebreaker::lanes {

inline constexpr int width = 32;
inline constexpr int projectile_slots = 16;

// HP, energy, y and the frame stay within this, or the batch leaves the lanes. With the limits in
// fits_lanes(), no single frame can carry a value from here past 16 bits.
inline constexpr int safe_magnitude = 10000;

struct alignas(64) Column : std::array<std::int16_t, width> {};

// Rows of eight columns, grouped by when they are read.
template <class C>
struct StartRow {
  C frames, energy, speed_x, speed_y, stance, control, level, action;
};
template <class C>
struct PoseRow {
  C left, width, top, bottom, attack_timer, lands, cancel_timer, cancel_level;
};
// The life of a projectile's melee attack is -1.
template <class C>
struct AttackRow {
  C left, width, top, height, melee_life, active, speed_x, speed_y;
};
// A move's Command. `two_runs` loads a motion, and spoils a walk or a guard. The last two are what
// its button starts.
template <class C>
struct CommandRow {
  C first, middle, last, button, two_runs, level, on_ground, in_air;
};
template <class C>
struct DamageRow {
  C hit_damage, guard_damage, hit_energy, guard_energy, give_energy, guard_stun, unused, spare;
};
template <class C>
struct ImpactRow {
  C x, y, type, knocks_down, unused, spare, padding, filler;
};

// What does not depend on the action. A fighter who may start no level below `holding_level` cannot
// begin a walk, a crouch or a guard.
template <class C>
struct BuildRow {
  C sprite_width, turning_shift, touchdown, holding_level, unused, spare, padding, filler;
};

// AVX-512 shuffles columns. Narrower machines load rows and transpose them.
template <template <class> class Row>
struct ByRow {
  std::array<Row<std::int16_t>, action_count> rows{};
};
template <template <class> class Row>
struct ByColumn {
  alignas(64) std::array<std::array<std::int16_t, 64>, 8> columns{};
};

// The actions that start by themselves. So few rows of a column fit in one shuffle.
inline constexpr std::array automatic_actions{Action::stand,   Action::crouch, Action::air,
                                              Action::landing, Action::down,   Action::rise};

template <template <class> class Row>
struct Automatic {
  std::array<Column, 8> short_columns{};
};

// Each kind of row has a table, which is found by its type.
template <template <template <class> class> class Layout>
struct Tables : Layout<StartRow>,
                Layout<PoseRow>,
                Layout<AttackRow>,
                Layout<CommandRow>,
                Layout<DamageRow>,
                Layout<ImpactRow> {};

struct CharacterRows : Tables<ByRow> {
  template <template <class> class Row>
  [[nodiscard]] const auto& rows_of() const {
    return ByRow<Row>::rows;
  }

  BuildRow<std::int16_t> build{};
};

struct CharacterTables : CharacterRows,
                         Tables<ByColumn>,
                         Automatic<StartRow>,
                         Automatic<PoseRow> {};

template <class C>
struct Rectangle {
  C left, right, top, bottom;
};

template <class C>
struct KeyLanes {
  std::array<C, 4> held_on;
  C runs, joined, previous, lever;
};

template <class C>
struct FighterLanes {
  C hp, energy, x, y, vx, vy, timer, combo, last_hit_frame;
  C action, stance, facing_right, control, confirmed;
  C attack_action, attack_left, attack_top;
  C attack_life;  // Frames to live, and -1 with no live attack.
  KeyLanes<C> keys;
  C move_action, move_frames;  // The pilot's.
};

// Within a lane, slots are in order of age and may have gaps.
template <class C>
struct ProjectileLanes {
  Rectangle<C> box;
  C vx, vy, life, action, by_p2, flies_left;
};

template <class C, int capacity = projectile_slots>
struct Games {
  C frame;
  PerSide<FighterLanes<C>> fighters;
  std::array<ProjectileLanes<C>, capacity> projectiles;

  // The columns from the first to the end of this many slots.
  static constexpr int columns_with(int slots) {
    return static_cast<int>((sizeof(Games) - (capacity - slots) * sizeof(ProjectileLanes<C>)) /
                            sizeof(C));
  }
};

struct Block {
  Games<Column> games;
  int slots_used = 0;  // Later slots hold nothing meaningful.
};

// The frames left of a pilot's move are in the lanes, not here.
using Pilots = std::array<std::array<Pilot, 2>, width>;

// One call of the kernel.
struct Job {
  const Matchup& matchup;
  const PerSide<CharacterTables>& tables;
  const PerSide<Strategy>* strategies;  // Either these,
  const PerSide<Column>* keys;          // or each game's keys.
  int frames;
};

inline constexpr int air_action_shift = 8;

struct Scripts {
  // What each comes to on the ground, and above that what it comes to in the air.
  std::array<PerSide<Column>, Script::capacity> actions;
  PerSide<Column> controls;  // The kernel's ControlBits.
  int frames;
  int games;
};

// Each game's move is its pilot's.
struct Links {
  Side side;
  int games;
  Column arrived;
  Column down_frames;
};

// Each returns how many games it advanced, from the first. The rest would not have stayed within
// the lanes' limits, and are untouched.
struct Kernels {
  int (*advance)(const Job& job, Block& block, Pilots& pilots);
  int (*play_scripts)(const Matchup& matchup, const PerSide<CharacterTables>& tables,
                      Scripts& scripts, Block& block);
  int (*play_links)(const Matchup& matchup, const PerSide<CharacterTables>& tables, Links& links,
                    Block& block);
};

bool fits_lanes(const Matchup& matchup);
bool fits_lanes(const State& state, int magnitude = safe_magnitude);
CharacterRows rows_for(const Character& character);
CharacterTables tables_for(const Character& character);

void write_lane(Block& block, int lane, const State& state, const Matchup& matchup);
// Writes every lane.
void fill(Block& block, const State& state, const Matchup& matchup);
void read_lane(const Block& block, int lane, const Matchup& matchup, State& state);

}  // namespace icebreaker::lanes
