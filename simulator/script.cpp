#include "simulator/script.hpp"

#include "simulator/step.hpp"

namespace icebreaker {

ControlBits play(State& state, const Matchup& matchup, const Script& script) {
  ControlBits controls{};
  for (int frame = 0;; ++frame) {
    for (const Side side : both_sides)
      controls[side] |= (state.fighters[side].control ? 1 : 0) << frame;
    if (frame == script.frames) return controls;
    const auto asked = [&](Side side) {
      return in_stance(script.actions[frame][side], state.fighters[side].stance == Stance::air);
    };
    step_with_actions(state, matchup, {asked(Side::p1), asked(Side::p2)});
  }
}

}  // namespace icebreaker
