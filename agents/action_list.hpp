#pragma once

#include <boost/container/static_vector.hpp>

#include "simulator/move_keys.hpp"

namespace icebreaker {

using ActionList = boost::container::static_vector<Action, action_count>;

// The actions that keys can ask for in this stance, and that this much energy pays for.
inline ActionList affordable_actions(const Character& character, bool airborne, int energy) {
  ActionList actions;
  for (const Action action : all_actions) {
    if (can_be_asked_for(action, airborne) && character[action].cost() <= energy)
      actions.push_back(action);
  }
  if (actions.empty()) actions.push_back(airborne ? Action::air : Action::stand);
  return actions;
}

inline ActionList affordable_actions(const Character& character, const Fighter& fighter) {
  return affordable_actions(character, fighter.stance == Stance::air, fighter.energy);
}

}  // namespace icebreaker
