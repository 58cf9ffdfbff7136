// tune.
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/tuning/network_tuning.hpp"
#include "harness/jobs/tuning/tuner.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

struct TuneOptions : Options<TuneConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agent", agent, "The agent (default: icebreaker)");
    command
        .add_option("--league", league,
                    "The league to tune for (default: standard if --character is given, else "
                    "general, which is default.json)")
        ->transform(
            CLI::IsMember({"standard", "speedrunning", "style", "general"}, CLI::ignore_case));
    command
        .add_flag("--all", all,
                  "Tune the general profile, and Standard and Speedrunning for each character")
        ->excludes("--league");
    command
        .add_option("--against", against,
                    "The opponents (default: ppo, sac, minimax and utility; for an agent with a "
                    "network, its untuned self; for an evolved agent, fsm; in Style, sample-mcts)")
        ->type_name("AGENT");
    command
        .add_option("--speedrun-against", speedrunning_opponent,
                    "The opponent in Speedrunning (default: sample-mcts)")
        ->type_name("AGENT");
    command
        .add_option("--profiles", profiles,
                    "The folder of profiles to improve (default: the agent's in aiData)")
        ->type_name("DIR");
    command
        .add_option("--only", only,
                    "Parameters to tune (default: the network, and the league's weights)")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("NAME,...");
    command
        .add_option("--trial", trial,
                    "Parameters that apply only while tuning, such as a smaller search budget")
        ->type_name("KEY=VALUE,...");
    command
        .add_option("--variants", variants,
                    "Change the character's frame data at random in each game. auto does so for "
                    "GARNET and LUD")
        ->transform(CLI::IsMember({"auto", "always", "never"}, CLI::ignore_case));
    std::vector<Table> tables;
    for (const AgentEntry& entry : agent_table()) {
      if (is_evolved(entry.name))
        tables.push_back(settings_table<TuningSettings>(concat("Settings for ", entry.name), {},
                                                        entry.tuning.method));
    }
    tables.push_back(settings_table<TuningSettings>("Settings for any other agent, by SPSA", {},
                                                    Tuning::Method::spsa));
    tables.push_back(settings_table<NetworkTuningSettings>("More for an agent with a network"));
    declare_settings(command, settings, tables);
    declare_run(command, *this, "Characters (default: the league's three)",
                "The folder for the results. Repeat the command to resume an interrupted run");
    declare_bot_limits(command, venue);
    declare_json(command, json);
  }

  bool json = false;
};

ExitCode run_tune(const TuneOptions& options) {
  TuneConfig config = options;
  if (!options.json) config.on_verdict = print_tables;
  const Json results = run_tuning(config, console());
  if (options.json) print_json(results);
  return ExitCode::success;
}

}  // namespace

void add_tune_command(CommandList& list) {
  list.add(
      {"tune", "Optimise or evolve an agent for a character and a league",
       "tune icebreaker --character ZEN --league speedrunning --out runs/zen", Hosting::all_ranks},
      run_tune);
}

}  // namespace icebreaker
