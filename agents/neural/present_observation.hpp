// The observations "present-1" and "present-2": the predicted present, mirrored so that we always
// face right.
//
// Moves are described by what their frame data would do from here, so that a policy carries over
// to characters it has never seen. Weights depend on every value and its place: to change one, add
// a version and keep this one.
#pragma once

#include <span>

#include "agents/neural/kernels/kernels.hpp"
#include "agents/neural/move_tables.hpp"
#include "agents/prediction/forecast.hpp"

namespace icebreaker {

inline constexpr int present_observation_size = 174;
// It begins with present-1, and adds the rules and what a combo depends on.
inline constexpr int present_2_observation_size = 245;

// The number of values says which version is wanted. Each is from -1 to 1. The tables are those of
// the matchup.
void encode_present(const Forecast& forecast, const Matchup& matchup, const MoveTables& tables,
                    Side side, std::span<float> values,
                    const NeuralKernels& kernels = neural_kernels());

}  // namespace icebreaker
