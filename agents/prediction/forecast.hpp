// What a side takes the present to be, from the last frame that it was shown.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

// A prediction of the present, and how far to trust it. In the hidden frames the side plays as it
// really did, and its opponent only holds held_action().
struct Forecast {
  State state;
  int surprising_frames = 0;  // Hidden frames on which our control flag was not as predicted.
  int their_free_frames = 0;  // Hidden frames on which the opponent could have begun something.
};

// Its walk, crouch or guard.
inline Action held_action(const Fighter& foe) { return foe.control ? foe.action : Action::stand; }

inline void copy_forecast(const Forecast& from, Forecast& to) {
  copy_state(from.state, to.state);
  to.surprising_frames = from.surprising_frames;
  to.their_free_frames = from.their_free_frames;
}

}  // namespace icebreaker
