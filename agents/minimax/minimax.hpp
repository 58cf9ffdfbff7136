// After ReiwaThunder, the 2019 champion. Its seven controllers are profiles of this one agent.
#pragma once

#include "agents/agent_table.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_minimax(Parameters& parameters, std::uint64_t seed);

}  // namespace icebreaker
