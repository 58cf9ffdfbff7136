// Going on from a network that already plays.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/neural/weights.hpp"

namespace icebreaker {

// None unless it is a policy of dense layers.
std::optional<Weights> trainable_network_of(const AgentSpec& agent);

// A policy without a value is given one of 0. It chooses as before.
Weights with_value(Weights weights);

// PPO's settings for that: the changes, and gentler steps than a new network takes.
ParameterValues fine_tuning_values(ParameterValues changes);

}  // namespace icebreaker
