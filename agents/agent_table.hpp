// Every agent, by name. To add one, declare its factory here and give it a row in agent_table.cpp.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "agents/agent_entry.hpp"

namespace icebreaker {

// Each is defined beside its agent.
using AgentFactory = std::unique_ptr<Agent>(Parameters& parameters, std::uint64_t seed);
AgentFactory make_blind_agent, make_brain, make_chain, make_fsm, make_icebreaker, make_mcts,
    make_minimax, make_plans, make_ppo, make_random, make_rhea, make_sac, make_sample_mcts,
    make_teacher, make_traits, make_utility;

std::span<const AgentEntry> agent_table();
// In any letter case.
bool is_agent_name(std::string_view name);

struct AgentSpec {
  std::string name;
  ParameterValues values;
  ParameterFiles files;  // See attach_files().

  // These replace the parameter's value and file, however its name was spelled.
  void set(const std::string& parameter, std::string value);
  void set(const std::string& parameter, NamedText file);

  bool operator==(const AgentSpec&) const = default;
};

// These throw InputError for an unknown agent, an unknown parameter or a bad value.
const AgentEntry& find_agent(std::string_view name);
std::unique_ptr<Agent> make_agent(const AgentSpec& spec, std::uint64_t seed);
std::vector<Parameter> parameters_of(const AgentSpec& spec);
bool has_parameter(const AgentSpec& spec, std::string_view name);
// False if its values ask for something else than the quickest win.
bool may_speedrun(const AgentSpec& spec);
// From "name" or "name:key=value,...".
AgentSpec parse_agent_spec(std::string_view text);

// Agents open no files. This reads those that a spec names and lacks, and checks their contents.
using FileReader = std::function<NamedText(const std::string& path, bool is_default)>;
void attach_files(AgentSpec& spec, const FileReader& read);

// What plays in this agent's place when it cannot see the fighters, if anything does.
std::optional<AgentSpec> blind_form_of(AgentSpec agent);
// Whether it is a ListeningAgent.
bool listens(const AgentSpec& agent);

}  // namespace icebreaker
