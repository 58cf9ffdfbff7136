// The behaviour of the official Simulator.simulate, which is not the engine's.
#pragma once

#include <span>

#include "simulator/state.hpp"

namespace icebreaker {

// Issues each action when it could start, and drops one that the fighter could start but cannot
// pay for. A three-key command sticks at its first key for good, so no dash, back step or special
// ever comes out. A fighter with nothing to issue has no keys read at all.
void simulate_officially(State& state, const Matchup& matchup,
                         PerSide<std::span<const Action>> actions, int frames);

}  // namespace icebreaker
