// MctsAi's search, without its blind spots.
#pragma once

#include "agents/agent_table.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_mcts(Parameters& parameters, std::uint64_t seed);

}  // namespace icebreaker
