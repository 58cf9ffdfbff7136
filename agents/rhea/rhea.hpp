// After RHEA_PI, second in 2019: rolling-horizon evolution against a learned opponent model.
#pragma once

#include "agents/agent_table.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_rhea(Parameters& parameters, std::uint64_t seed);

}  // namespace icebreaker
