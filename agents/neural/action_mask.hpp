// Which of a network's 56 actions a fighter can take.
#pragma once

#include "agents/action_list.hpp"

namespace icebreaker {

// In the order of gym_actions.
using ActionMask = std::array<std::uint8_t, action_count>;

// Its place in gym_actions.
int gym_number_of(Action action);
ActionMask mask_of(const ActionList& actions);

// A character's costs and levels in that order, so that a mask is a few vector comparisons.
class MaskTable {
 public:
  explicit MaskTable(const Character& character);

  // What the fighter's stance and energy allow.
  [[nodiscard]] ActionMask affordable(bool airborne, int energy) const;
  [[nodiscard]] ActionMask affordable(const Fighter& fighter) const {
    return affordable(fighter.stance == Stance::air, fighter.energy);
  }
  // mask_of(options_for(fighter, character)).
  [[nodiscard]] ActionMask options(const Fighter& fighter, const Character& character) const;

 private:
  using Column = std::array<int, action_count>;

  [[nodiscard]] ActionMask within_means(bool airborne, int energy) const;

  Column costs_{};
  Column levels_{};
};

}  // namespace icebreaker
