// Our competition agent.
#pragma once

#include "agents/agent_table.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_icebreaker(Parameters& parameters, std::uint64_t seed);

}  // namespace icebreaker
