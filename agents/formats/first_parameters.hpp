// Agents as they were stored before version 2 of the profile. The champion then had other names
// and defaults, and plan search was part of it.
#pragma once

#include "agents/agent_table.hpp"

namespace icebreaker::formats {

// The agent that plays in this league as the stored one did. Any but the champion is unchanged.
AgentSpec upgraded_agent(const AgentSpec& stored, bool speedrunning);

// Today's name for a parameter that the champion had, in `icebreaker` or in `plans`. It is empty if
// that agent has no such parameter.
std::string upgraded_name(std::string_view name, std::string_view agent);

}  // namespace icebreaker::formats
