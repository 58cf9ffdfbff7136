#pragma once

#include <memory>

#include "agents/agent.hpp"
#include "agents/parameters.hpp"

namespace icebreaker {

struct AgentEntry {
  std::string_view name;
  std::string_view shown_name;  // What its opponent's GameData calls it.
  std::string_view summary;
  // Reads every parameter, and leaves slow work to Agent::initialize.
  std::unique_ptr<Agent> (*make)(Parameters& parameters, std::uint64_t seed);
  bool uses_seed = true;  // If not, ladders vary its openings.
};

// For a program with agents of its own. Call it before any thread starts.
void add_agent(const AgentEntry& entry);

}  // namespace icebreaker
