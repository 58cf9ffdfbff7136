// A character's data, and the pairing of two characters under a round's rules.
#pragma once

#include <string>

#include "simulator/action.hpp"
#include "simulator/types.hpp"

namespace icebreaker {

// The attack.* columns of a Motion.csv row.
struct AttackData {
  Box box;
  int speed_x = 0;
  int speed_y = 0;
  int start_up = 0;
  int active = 0;
  int hit_damage = 0;
  int guard_damage = 0;
  int start_energy = 0;  // A cost is negative.
  int hit_energy = 0;
  int guard_energy = 0;
  int give_energy = 0;
  int impact_x = 0;
  int impact_y = 0;
  int guard_stun = 0;
  AttackType type = AttackType::none;
  bool knocks_down = false;

  // The engine tests the sum, so speeds of 3 and -3 make a melee attack.
  [[nodiscard]] bool is_projectile() const { return speed_x + speed_y != 0; }
  bool operator==(const AttackData&) const = default;
};

// One row of Motion.csv.
struct Motion {
  Box body;
  int frames = 1;
  int speed_x = 0;
  int speed_y = 0;
  int cancel_frame = -1;
  int cancel_level = -1;
  int level = 0;
  Stance stance = Stance::stand;
  bool control = false;
  bool lands = false;
  AttackData attack;

  [[nodiscard]] int cost() const { return -attack.start_energy; }
  bool operator==(const Motion&) const = default;
};

// gSetting.txt.
struct Sprite {
  int width = 0;
  int height = 0;
  int pivot = 0;
  PerSide<int> start_offset{};

  bool operator==(const Sprite&) const = default;
};

struct Character {
  std::string name;
  Sprite sprite;
  std::array<Motion, action_count> motions;

  Motion& operator[](Action action) { return motions[index_of(action)]; }
  const Motion& operator[](Action action) const { return motions[index_of(action)]; }
  bool operator==(const Character&) const = default;
};

inline constexpr int competition_hp = 400;
inline constexpr int competition_round_frames = 3600;
inline constexpr int rounds_per_game = 3;

// Which version's fight rules apply. Those of 4.50 last up to 7.0.
enum class RuleSet : std::uint8_t { v4_50, v7_1 };
inline constexpr std::array all_rule_sets{RuleSet::v4_50, RuleSet::v7_1};
inline constexpr std::array<std::string_view, 2> rule_set_names{"4.50", "7.1"};
constexpr std::string_view name_of(RuleSet rules) {
  return rule_set_names[static_cast<std::size_t>(rules)];
}

// All that stays the same through a game.
struct Matchup {
  PerSide<Character> characters;
  PerSide<int> start_hp{competition_hp, competition_hp};
  bool knockouts = true;  // False in time mode, where HP starts at 0 and goes negative.
  int round_frames = competition_round_frames;
  int rounds = rounds_per_game;
  RuleSet rules = RuleSet::v4_50;
  PerSide<int> latency{};  // Frames that each of a player's decisions is taken to need.

  bool operator==(const Matchup&) const = default;
};

}  // namespace icebreaker
