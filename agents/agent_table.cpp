#include "agents/agent_table.hpp"

#include "agents/icebreaker/icebreaker.hpp"
#include "agents/mcts/mcts.hpp"
#include "agents/mcts/sample_mcts.hpp"
#include "agents/scripted/random.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::vector<AgentEntry>& entries() {
  static std::vector table{
      AgentEntry{"icebreaker", "Icebreaker",
                 "Searches plans of several moves against a learned model of its opponent.",
                 make_icebreaker},
      AgentEntry{"sample-mcts", speedrunning_opponent,
                 "A stand-in for the sample MctsAi, blind spots included.", make_sample_mcts},
      AgentEntry{"mcts", "ExactMcts",
                 "MctsAi's search on the exact simulator, with delay compensation.", make_mcts},
      AgentEntry{"random", "Random", "Enters one random move after another.", make_random},
  };
  return table;
}

}  // namespace

std::span<const AgentEntry> agent_table() { return entries(); }

void add_agent(const AgentEntry& entry) { entries().push_back(entry); }

const AgentEntry& find_agent(std::string_view name) {
  std::vector<std::string> names;
  for (const AgentEntry& entry : agent_table()) {
    if (same_ignoring_case(entry.name, name)) return entry;
    names.emplace_back(entry.name);
  }
  throw InputError("There is no agent ", in_quotes(name), ". ", suggest(name, names));
}

std::unique_ptr<Agent> make_agent(const AgentSpec& spec, std::uint64_t seed) {
  Parameters parameters(spec.name, spec.values);
  std::unique_ptr<Agent> agent = find_agent(spec.name).make(parameters, seed);
  parameters.reject_unknown();
  return agent;
}

std::vector<Parameter> parameters_of(const AgentSpec& spec) {
  Parameters parameters(spec.name, spec.values);
  find_agent(spec.name).make(parameters, 0);
  parameters.reject_unknown();
  return parameters.declared();
}

AgentSpec parse_agent_spec(std::string_view text) {
  const std::size_t colon = text.find(':');
  AgentSpec spec{std::string(find_agent(trimmed(text.substr(0, colon))).name), {}};
  for (std::size_t start = colon; start != std::string_view::npos;) {
    const std::size_t end = text.find(',', ++start);
    const std::string_view setting = trimmed(text.substr(start, end - start));
    start = end;
    if (setting.empty()) continue;
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
      throw InputError("In agent ", in_quotes(text), ", ", in_quotes(setting),
                       " has no value. Write name:key=value,key=value.");
    }
    const std::string key(trimmed(setting.substr(0, equals)));
    if (!spec.values.emplace(key, trimmed(setting.substr(equals + 1))).second) {
      throw InputError("Parameter ", key, " of ", spec.name, " is given twice. Remove one.");
    }
  }
  parameters_of(spec);
  return spec;
}

}  // namespace icebreaker
