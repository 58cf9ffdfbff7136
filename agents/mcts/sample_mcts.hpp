// A stand-in for the sample MctsAi, which plans with the official Simulator and shares its faults.
#pragma once

#include "agents/agent_table.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_sample_mcts(Parameters& parameters, std::uint64_t seed);

}  // namespace icebreaker
