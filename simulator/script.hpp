// A few frames played by actions that are asked for directly, which is how a search forecasts.
// This is the reference for play_together().
#pragma once

#include "simulator/move_keys.hpp"

namespace icebreaker {

struct Script {
  static constexpr int capacity = 15;

  std::array<PerSide<Action>, capacity> actions{};
  int frames = 0;
};

// Bit n says that the fighter had control once n frames had been played.
using ControlBits = PerSide<std::uint16_t>;

// What the keys for an action come to, once a fighter has landed or left the ground.
constexpr Action in_stance(Action action, bool airborne) {
  return can_be_asked_for(action, airborne) ? action : airborne ? Action::air : Action::stand;
}

// Each action is taken in_stance(). The end of the round does not stop it.
ControlBits play(State& state, const Matchup& matchup, const Script& script);

}  // namespace icebreaker
