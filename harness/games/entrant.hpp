#pragma once

#include "agents/agent_table.hpp"
#include "harness/games/venue.hpp"

namespace icebreaker {

// One of our agents, or somebody's jar.
struct Entrant {
  std::string typed;
  std::string shown_name;  // As its opponent sees it. For a jar, the jar's name.
  AgentSpec agent;         // Nameless for a jar.

  [[nodiscard]] bool is_jar() const { return agent.name.empty(); }
  // Whether its games are sure to differ from seed to seed.
  [[nodiscard]] bool uses_seed() const { return !is_jar() && find_agent(agent.name).uses_seed; }
};

// From "name", "name:key=value,...", a profile's .json path or "jar:Name". Throws InputError.
Entrant find_entrant(const std::string& typed, const Venue& venue);

}  // namespace icebreaker
