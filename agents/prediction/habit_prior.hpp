// What a sensible player would do with a character, worked out from its motion data alone.
#pragma once

#include "simulator/rollout.hpp"

namespace icebreaker {

using ActionWeights = std::array<float, action_count>;
using SituationWeights = std::array<ActionWeights, Situation::count>;

// Attacks that would land soon and hard at each range; else closing in, and some guarding.
// `randomness` is the share spread evenly over all actions. Each situation's weights sum to 1.
SituationWeights sensible_habits(const Matchup& matchup, Side side, double randomness);

}  // namespace icebreaker
