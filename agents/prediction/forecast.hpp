// What a side takes the present to be, from the last frame that it was shown.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

// A prediction of the present, and how far to trust it.
struct Forecast {
  State state;
  int surprising_frames = 0;  // Hidden frames on which our control flag was not as predicted.
  int their_free_frames = 0;  // Hidden frames on which the opponent could have begun something.

  // Takes `state` from the frame shown to the present, with the opponent only holding its walk,
  // crouch or guard. `play(state, held)` steps once with our own input and that action of theirs.
  // `control_after(frame)` is our true control flag, if we were told it.
  template <class Play, class Control>
  void catch_up(Side side, int present, Play play, Control control_after) {
    surprising_frames = their_free_frames = 0;
    const Fighter& foe = state.fighters[other(side)];
    const Action held = foe.control ? foe.action : Action::stand;
    while (state.frame < present) {
      if (foe.control) ++their_free_frames;
      play(state, held);
      if (control_after(state.frame - 1) == !state.fighters[side].control) ++surprising_frames;
    }
  }
};

}  // namespace icebreaker
