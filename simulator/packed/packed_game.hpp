// One game in the batch's own 16-bit layout, so that any games can share a vector, whatever their
// characters and however far each has come. The kernel transposes them on the way in and out.
#pragma once

#include <cstdlib>
#include <functional>

#include "simulator/batch/conversion.hpp"

namespace icebreaker {

namespace lanes {

// What a forecast needs to know of the frames that led to a state.
template <class C>
struct Recent {
  C slots;              // Later projectile slots hold nothing meaningful.
  PerSide<C> controls;  // Bit n: the fighter had control n frames ago.
  // What its last key came to: the action that it started, `no_say`, or else NEUTRAL.
  PerSide<C> input;
  C unused, spare;
};

// The key started nothing, and nor would a walk, a crouch or a guard have started.
inline constexpr int no_say = -1;

}  // namespace lanes

struct alignas(16) PackedGame {
  static constexpr int projectile_slots = 10;

  // False, with nothing changed, if the state does not fit. Its past is taken to be empty.
  [[nodiscard]] bool pack(const State& state, const Matchup& matchup);
  void unpack(const Matchup& matchup, State& state) const;
  // All but its attack.
  void unpack(Side side, Fighter& fighter) const {
    lanes::read_numbers(game.fighters[side], std::identity(), fighter);
  }

  // Whether the next frame is sure to fit too.
  [[nodiscard]] bool has_room() const {
    const auto magnitude = [](const lanes::FighterLanes<std::int16_t>& fighter) {
      return std::max({std::abs(fighter.hp), std::abs(fighter.energy), std::abs(fighter.y)});
    };
    return recent.slots + 2 <= projectile_slots &&
           std::max(magnitude(game.fighters.p1), magnitude(game.fighters.p2)) <=
               lanes::safe_magnitude;
  }

  // Whether the last frame would have gone the same way had that side only held this lever.
  [[nodiscard]] bool was_as_if_holding(Side side, Levers held) const {
    const int input = recent.input[side];
    const Action in_air = held == lever::back ? Action::air_guard : Action::air;
    return input == lanes::no_say || input == index_of(lever::ground_moves[held]) ||
           input == index_of(in_air);
  }

  lanes::Recent<std::int16_t> recent;
  lanes::Games<std::int16_t, projectile_slots> game;
};

}  // namespace icebreaker
