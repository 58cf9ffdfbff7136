// The observation "present-1": the predicted present, mirrored so that we always face right.
//
// Moves are described by what their frame data would do from here, so that a policy carries over
// to characters it has never seen. Weights depend on every value and its place: to change one, add
// a version and keep this one.
#pragma once

#include <span>

#include "agents/prediction/timeline.hpp"

namespace icebreaker {

inline constexpr int present_observation_size = 174;

// Every value is from -1 to 1.
void encode_present(const Forecast& forecast, const Matchup& matchup, Side side,
                    std::span<float> values);

}  // namespace icebreaker
