// Our competition agent.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/icebreaker/search.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_icebreaker(Parameters& parameters, std::uint64_t seed);
// Of an agent that was made by that, and initialised.
SearchEffort effort_of(const Agent& icebreaker);

}  // namespace icebreaker
