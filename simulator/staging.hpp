// Setting a state up by hand.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

// Both stand with control, this far apart about the middle of the stage.
inline State standing(const Matchup& matchup, int distance) {
  State state = opening_state(matchup);
  for (const Side side : both_sides) {
    Fighter& fighter = state.fighters[side];
    const Character& character = matchup.characters[side];
    fighter.action = Action::stand;
    fighter.control = true;
    fighter.timer = character[Action::stand].frames - 1;
    fighter.y = floor_y - character[Action::stand].body.bottom;
    fighter.x += (stage_width + (side == Side::p1 ? -distance : distance)) / 2 -
                 fighter.body(character).centre_x();
  }
  return state;
}

}  // namespace icebreaker
