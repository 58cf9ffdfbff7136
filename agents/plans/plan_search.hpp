// Plays by plans of three moves, searched anew on every frame on the vector simulator. It needs no
// network, and is at its best against an opponent that does not react, such as MctsAi.
#pragma once

#include "agents/agent_entry.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_plans(Parameters& parameters, std::uint64_t seed);

}  // namespace icebreaker
