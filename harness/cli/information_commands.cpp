// agents.
#include "agents/formats/json_file.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

struct AgentsOptions : CommandOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "List only these agents, which may include your own bots");
    declare_json(command, json);
  }

  std::vector<std::string> agents;
  bool json = false;
};

ExitCode run_agents(const AgentsOptions& options) {
  Json list = Json::array();
  std::string text;
  std::vector<AgentEntry> entries;
  entries.reserve(options.agents.size());
  for (const std::string& typed : options.agents)
    entries.push_back(find_agent(find_profiles(typed).general.agent.name));
  for (const AgentEntry& entry :
       entries.empty() ? agent_table() : std::span<const AgentEntry>(entries)) {
    const std::vector<Parameter> declared = parameters_of({std::string(entry.name), {}});
    Table table = parameter_table(concat(entry.name, ": ", entry.summary), declared);
    const ParameterValues shipped = is_agent_name(entry.name)
                                        ? find_profiles(entry.name).general.agent.values
                                        : ParameterValues();
    for (const auto& [name, value] : shipped)
      table.note +=
          concat(table.note.empty() ? "Its shipped profile sets " : ",", name, "=", value);
    Json parameters = Json::array();
    for (const Parameter& p : declared) {
      parameters.push_back({{"name", p.name},
                            {"default", p.is_number() ? Json::parse(p.value) : Json(p.value)},
                            {"help", p.help}});
      parameters.back().update(p.is_number() ? Json{{"low", p.range.low}, {"high", p.range.high}}
                               : p.kind == Parameter::Kind::file ? Json{{"file", true}}
                                                                 : Json{{"choices", p.choices}});
    }
    text +=
        (text.empty() ? "" : "\n") + (table.rows.empty() ? table.title + "\n" : table_text(table));
    list.push_back({{"name", entry.name},
                    {"summary", entry.summary},
                    {"parameters", std::move(parameters)},
                    {"shipped", shipped}});
  }
  options.json ? print_json({{"agents", list}}) : print(text);
  return ExitCode::success;
}

}  // namespace

void add_information_commands(CommandList& list) {
  list.add({"agents", "List the agents and their parameters", "agents rhea"}, run_agents);
}

}  // namespace icebreaker
