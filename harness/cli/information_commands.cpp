// agents and bench.
#include <fmt/core.h>

#include "agents/json_file.hpp"
#include "harness/bench/bench.hpp"
#include "harness/catalogue/catalogue.hpp"
#include "harness/catalogue/profiles.hpp"
#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/run_setup.hpp"
#include "simulator/batch/batch.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

struct AgentsOptions : CommandOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "Only these, which may be your own");
    declare_json(command, json);
  }

  std::vector<std::string> agents;
  bool json = false;
};

struct BenchOptions : GameOptions {
  void declare(CLI::App& command) override {
    command.add_option("--seconds", seconds, "For each simulator (default: 1.5)")
        ->check(between(0.001, 300));
    declare_characters(command, "The character (default: ZEN, else FLOE)");
    declare_rules(command);
    declare_json(command, json);
  }

  double seconds = 1.5;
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
    const Table table = parameter_table(concat(entry.name, ": ", entry.summary), declared);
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
    list.push_back(
        {{"name", entry.name}, {"summary", entry.summary}, {"parameters", std::move(parameters)}});
  }
  print(options.json ? json_text({{"agents", list}}) + "\n" : text);
  return ExitCode::success;
}

ExitCode run_bench(const BenchOptions& options) {
  Catalogue catalogue(options.venue, tell);
  const Matchup matchup = only_matchup(options, catalogue);
  const Character& character = matchup.characters.p1;
  std::vector<InstructionSet> sets = supported_instruction_sets();
  if (BatchRules(matchup).instruction_set() != sets.back()) {
    tell("Note: " + character.name +
         " has numbers too large for the vector lanes, so only the scalar step is timed.");
    sets.resize(1);
  }
  // The JVM needs a few seconds to warm up.
  constexpr double official_time_factor = 4;
  const double official = options.venue.ice.empty()
                              ? 0
                              : measure_official_speed(Installation(options.venue.ice), character,
                                                       official_time_factor * options.seconds);
  const std::vector<Speed> speeds = measure_speeds(matchup, sets, options.seconds);
  const double round_trip = measure_strict_round_trip_us(matchup);

  Json json{{"character", character.name},
            {"rules", name_of(matchup.rules)},
            {"scalar_frames_per_second", speeds.front().frames_per_second},
            {"batch_frames_per_second", speeds.back().frames_per_second},
            {"instruction_set", name_of(sets.back())},
            {"official_frames_per_second", official > 0 ? Json(official) : Json()},
            {"signature", speeds.front().signature},
            {"strict_round_trip_microseconds", round_trip}};
  Table table{"One thread, 60-frame rollouts with " + character.name,
              {"simulator", "million frames/s", "times official", "times scalar", "signature"},
              {},
              fmt::format("A round trip to a strict agent takes {:.0f} microseconds at the median.",
                          round_trip)};
  const auto add_row = [&](std::string_view name, double speed, const std::string& signature) {
    table.rows.push_back({std::string(name), fmt::format("{:.2f}", speed / 1e6),
                          official > 0 ? fmt::format("{:.0f}", speed / official) : "-",
                          fmt::format("{:.2f}", speed / speeds.front().frames_per_second),
                          signature});
  };
  if (official > 0) add_row("official", official, "-");
  bool agree = true;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    add_row(name_of(sets[i]), speeds[i].frames_per_second, to_text(speeds[i].signature));
    json["frames_per_second"][std::string(name_of(sets[i]))] = speeds[i].frames_per_second;
    agree = agree && speeds[i].signature == speeds.front().signature;
  }
  print(options.json ? json_text(json) + "\n" : table_text(table));
  if (!agree) tell("Error: the instruction sets did not all give the same results.");
  return agree ? ExitCode::success : ExitCode::failed_check;
}

}  // namespace

void add_information_commands(CommandList& list) {
  list.add({"agents", "List the agents and their parameters", "agents rhea"}, run_agents);
  list.add({"bench", "Time the simulator, beside the official one if it is there", "bench --json"},
           run_bench);
}

}  // namespace icebreaker
