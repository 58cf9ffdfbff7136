#pragma once

#include <memory>

#include "agents/agent.hpp"
#include "agents/parameters.hpp"

namespace icebreaker {

// What `tune` and `exploit` need to know of an agent.
struct Tuning {
  // SPSA moves its weights. The others evolve it whole.
  enum class Method : std::uint8_t { spsa, trait_genes, program_genes, network_genes };

  Method method = Method::spsa;
  bool trains_weights = false;           // Its `weights` is a policy that PPO can go on training.
  std::string_view speedrunning_values;  // Those that suit a network that is trained to speedrun.
};

struct AgentEntry {
  std::string_view name;
  std::string_view shown_name;  // What its opponent's GameData calls it.
  std::string_view summary;
  // Reads every parameter, and leaves slow work to Agent::initialize.
  std::unique_ptr<Agent> (*make)(Parameters& parameters, std::uint64_t seed);
  bool uses_seed = true;  // If not, ladders vary its openings.
  Tuning tuning = {};
  // The agent that plays for it by sound, with the same parameters. Its own name if it listens.
  std::string_view blind_form = {};
};

// For a program with agents of its own. Call it before any thread starts.
void add_agent(const AgentEntry& entry);

}  // namespace icebreaker
