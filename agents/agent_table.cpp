#include "agents/agent_table.hpp"

#include "agents/icebreaker/icebreaker.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::vector<AgentEntry>& entries() {
  static std::vector table{
      AgentEntry{"icebreaker",
                 "Icebreaker",
                 "The champion: searches with a self-play network and a model of its opponent.",
                 make_icebreaker,
                 true,
                 {.trains_weights = true, .speedrunning_values = icebreaker_speedrunning_values},
                 "blind"},
      AgentEntry{"blind",
                 "Blind",
                 "Works out the fight from its sound alone, and plays as the champion.",
                 make_blind_agent,
                 true,
                 {.trains_weights = true, .speedrunning_values = icebreaker_speedrunning_values},
                 "blind"},
      AgentEntry{"plans", "Plans",
                 "Searches plans of three moves on the vector simulator, with no network.",
                 make_plans},
      AgentEntry{"sample-mcts", speedrunning_opponent,
                 "A stand-in for the competition's sample bot, MctsAi, with the same weaknesses.",
                 make_sample_mcts},
      AgentEntry{"mcts", "ExactMcts",
                 "MctsAi's search on the exact simulator, with delay compensation.", make_mcts},
      AgentEntry{"random", "Random", "Enters one random move after another.", make_random},
      AgentEntry{"ppo",
                 "Ppo",
                 "A policy network trained by PPO in league self-play.",
                 make_ppo,
                 true,
                 {.trains_weights = true}},
      AgentEntry{"sac",
                 "Sac",
                 "A policy network trained by discrete SAC, after ButcherPudge.",
                 make_sac,
                 false,
                 {.trains_weights = true}},
      AgentEntry{"teacher",
                 "Teacher",
                 "Plays as a language model must: by the frame's JSON, through CommandCenter.",
                 make_teacher,
                 true,
                 {.trains_weights = true}},
      AgentEntry{"minimax", "Minimax",
                 "Max-min over hitting, moving and escaping, after ReiwaThunder.", make_minimax,
                 false},
      AgentEntry{"rhea", "Rhea", "Rolling-horizon evolution with an opponent model, after RHEA_PI.",
                 make_rhea},
      AgentEntry{"utility", "Utility", "Scores each move by considerations from a JSON file.",
                 make_utility},
      AgentEntry{"fsm", "Fsm", "A plain state machine: approach, attack, defend, retreat.",
                 make_fsm, false},
      AgentEntry{"traits",
                 "Traits",
                 "A decision tree whose eight traits are evolved.",
                 make_traits,
                 false,
                 {Tuning::Method::trait_genes}},
      AgentEntry{"chain",
                 "Chain",
                 "An evolved program of actions and conditions.",
                 make_chain,
                 false,
                 {Tuning::Method::program_genes}},
      AgentEntry{"brain",
                 "Brain",
                 "An evolved network that sets a decision tree's traits.",
                 make_brain,
                 false,
                 {Tuning::Method::network_genes}},
  };
  return table;
}

bool lacks_file(const AgentSpec& spec, const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::file && !spec.files.contains(parameter.name) &&
         !same_ignoring_case(parameter.value, no_file);
}

}  // namespace

void AgentSpec::set(const std::string& parameter, std::string value) {
  const auto is_this = [&](const auto& entry) {
    return same_ignoring_case(entry.first, parameter);
  };
  std::erase_if(values, is_this);
  std::erase_if(files, is_this);
  values[parameter] = std::move(value);
}

void AgentSpec::set(const std::string& parameter, NamedText file) {
  set(parameter, file.name);
  files[parameter] = std::make_shared<NamedText>(std::move(file));
}

std::span<const AgentEntry> agent_table() { return entries(); }

bool is_agent_name(std::string_view name) {
  return std::ranges::any_of(
      agent_table(), [&](const AgentEntry& entry) { return same_ignoring_case(entry.name, name); });
}

std::optional<AgentSpec> blind_form_of(AgentSpec agent) {
  if (!is_agent_name(agent.name)) return std::nullopt;
  agent.name = find_agent(agent.name).blind_form;
  return agent.name.empty() ? std::nullopt : std::optional(std::move(agent));
}

bool listens(const AgentSpec& agent) {
  return is_agent_name(agent.name) &&
         same_ignoring_case(find_agent(agent.name).blind_form, agent.name);
}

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
  Parameters parameters(spec.name, spec.values, spec.files);
  std::unique_ptr<Agent> agent = find_agent(spec.name).make(parameters, seed);
  parameters.reject_unknown();
  for (const Parameter& parameter : parameters.declared()) {
    if (lacks_file(spec, parameter))
      throw InputError(spec.name, " was not handed its file ", in_quotes(parameter.value), ".");
  }
  return agent;
}

std::vector<Parameter> parameters_of(const AgentSpec& spec) {
  Parameters parameters(spec.name, spec.values);
  find_agent(spec.name).make(parameters, 0);
  parameters.reject_unknown();
  return parameters.declared();
}

bool has_parameter(const AgentSpec& spec, std::string_view name) {
  return std::ranges::count(parameters_of(spec), name, &Parameter::name) > 0;
}

bool may_speedrun(const AgentSpec& spec) {
  Parameters parameters(spec.name, spec.values);
  find_agent(spec.name).make(parameters, 0);
  return parameters.may_speedrun();
}

void attach_files(AgentSpec& spec, const FileReader& read) {
  for (const Parameter& parameter : parameters_of(spec)) {
    if (lacks_file(spec, parameter))
      spec.files[parameter.name] =
          std::make_shared<NamedText>(read(parameter.value, !parameter.given));
  }
  make_agent(spec, 0);
}

AgentSpec parse_agent_spec(std::string_view text) {
  const std::size_t colon = text.find(':');
  AgentSpec spec{std::string(find_agent(trimmed(text.substr(0, colon))).name), {}};
  if (colon != std::string_view::npos) spec.values = parse_values(text.substr(colon + 1));
  parameters_of(spec);
  return spec;
}

}  // namespace icebreaker
