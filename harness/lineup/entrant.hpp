#pragma once

#include "harness/catalogue/profiles.hpp"
#include "harness/catalogue/venue.hpp"

namespace icebreaker {

// One of our agents, or somebody's jar.
struct Entrant {
  std::string typed;
  std::string shown_name;  // As its opponent sees it. For a jar, the jar's name.
  AgentSpec agent;         // Nameless for a jar.
  LeagueProfiles by_league;
  std::string alias;  // If what was typed, such as ".", would mean nothing in a table.

  [[nodiscard]] const std::string& name() const { return alias.empty() ? typed : alias; }
  [[nodiscard]] ProfileSet profiles() const { return {{agent}, by_league}; }
  [[nodiscard]] bool is_jar() const { return agent.name.empty(); }
  // If so, its games may differ from seed to seed. Its parameters can still make them all alike.
  [[nodiscard]] bool uses_seed() const { return !is_jar() && find_agent(agent.name).uses_seed; }
};

// From "jar:Name", or whatever find_profiles() takes. Throws InputError.
Entrant find_entrant(const std::string& typed, const Venue& venue);

}  // namespace icebreaker
