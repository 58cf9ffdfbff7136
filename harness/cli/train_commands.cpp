// train ppo, train sac, train research, exploit and teach.
#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/exploit/exploit.hpp"
#include "harness/jobs/learning/jobs.hpp"
#include "harness/jobs/learning/ppo.hpp"
#include "harness/jobs/learning/sac.hpp"
#include "harness/jobs/teaching/teach.hpp"

namespace icebreaker {
namespace {

template <class Settings>
void declare_learning(CLI::App& command, LearningConfig& config, const char* against_help) {
  command.add_option("--against", config.against, against_help)->type_name("AGENT");
  declare_settings(command, config.settings, {settings_table<Settings>("Settings")});
}

struct TrainingOptions : Options<TrainingConfig> {
  void declare_training(CLI::App& command, const char* character_help, const char* steps_help) {
    declare_run(command, *this, character_help,
                "Where the checkpoint, weights and curve go. The same command resumes there");
    add_integer(command, "--steps", steps, 1, 1e15, steps_help);
    declare_minutes(command, minutes, "Stop sooner, with a checkpoint");
    add_integer(command, "--checkpoint-every", checkpoint_seconds, 0, 1e6, "Seconds (default: 30)");
  }
};

struct PpoOptions : TrainingOptions {
  void declare(CLI::App& command) override {
    declare_learning<PpoSettings>(command, *this, "Train an exploiter: meet only these agents");
    command
        .add_option("--pool", pool,
                    "The league's other agents (default: random, sample-mcts, mcts:playouts=25)")
        ->type_name("AGENT")
        ->excludes("--against");
    command.add_option("--from", from, "Start from these weights")->type_name("FILE.net|NAME");
    declare_training(command, "Characters to draw from (default: the league's three)",
                     "Decisions to learn from (default: 40 million)");
  }
};

struct SacOptions : TrainingOptions {
  void declare(CLI::App& command) override {
    declare_learning<SacSettings>(command, *this, "Opponents to draw from (default: sample-mcts)");
    declare_training(command, "Characters to draw from (default: ZEN, else FLOE)",
                     "Decisions to learn from (default: 200,000)");
  }
};

struct ResearchOptions : Options<ResearchConfig> {
  void declare(CLI::App& command) override {
    declare_learning<ResearchSettings>(
        command, *this, "The known opponents (default: random, sample-mcts, sac, ppo)");
    command
        .add_option("--unseen", unseen, "The unknown opponent (default: plans, on a small budget)")
        ->type_name("AGENT");
    command.add_option("--from", from, "The policy that plays (default: sac's)")
        ->type_name("FILE.net|NAME");
    declare_run(command, *this, "Characters to draw from (default: ZEN, else FLOE)",
                "Where research.html goes");
    declare_json(command, json);
  }

  bool json = false;
};

struct ExploitOptions : Options<ExploitConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agent", agents, "The agent to be exploited")->expected(1)->required();
    add_integer(command, "--exploiters", exploiters, 1, 16,
                "How many, each from its own seed (default: 1)");
    command
        .add_option("--from", from,
                    "Their first weights (default: the agent's own, else the champion's)")
        ->type_name("FILE.net|NAME");
    add_integer(command, "--steps", steps, 1, 1e15,
                "Decisions that each learns from (default: 8 million, unless --minutes is given)");
    declare_minutes(command, minutes, "How long each one trains");
    add_integer(command, "--points", points, 1, 8,
                "Budgets at which each is judged, each five times the last (default: 3)");
    add_integer(command, "--imitate", imitate, 0, 10'000,
                "Games of the agent's that its stand-in learns from before each point; 0 trains "
                "against the agent itself (default: 60 for icebreaker, else 0)");
    command
        .add_option("--trial", trial,
                    "The agent's parameters in training alone, such as a small budget")
        ->type_name("KEY=VALUE,...");
    declare_settings(command, settings,
                     {settings_table<PpoSettings>("Settings", exploiter_values({}))});
    declare_games(command, *this, "Games against each, on fresh seeds (default: 100)");
    declare_rating(command, *this, "Characters to take turns (default: the league's three)");
  }
};

struct TeachOptions : Options<TeachConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agent", agent, "Such as teacher:archetype=zoning (default: teacher)");
    command.add_option("--out", out, "The file of rows, as JSON Lines")
        ->required()
        ->type_name("FILE.jsonl");
    command.add_option("--against", against, "Opponents to take turns (default: sample-mcts)")
        ->type_name("AGENT");
    add_integer(command, "--games", games, 1, 1'000'000,
                "Each gives about a thousand rows (default: 20)");
    command
        .add_option("--instruction", instruction,
                    "Every row's instruction (default: one that names the archetype)")
        ->type_name("TEXT");
    declare_game(command, *this,
                 "Characters to take turns (default: the archetype's own, else ZEN, else FLOE)");
    declare_latency(
        command, terms,
        "Milliseconds that the teacher's answers take, and its opponent's (default: 100,0)");
    declare_seed_and_jobs(command, *this);
    declare_python(command, venue);
    declare_bot_limits(command, venue);
  }
};

ExitCode teach(const TeachOptions& options) {
  print_tables({run_teaching(options, console())});
  return ExitCode::success;
}

ExitCode announce(const TrainingResult& result) {
  tell(concat("Trained for ", result.steps, " steps. To measure it: icebreaker ladder ",
              shell_word(result.profile.string())));
  print(result.profile.string() + "\n");
  return ExitCode::success;
}

ExitCode train_research(const ResearchOptions& options) {
  const ResearchResults found = run_research(options, console());
  options.json ? print_json(found.json) : print_tables(found.tables);
  return ExitCode::success;
}

}  // namespace

void add_train_commands(CommandList& list) {
  list.add_group({"train", "Train networks", "train ppo --out runs/ppo"});
  list.add(
      {"train ppo", "A policy and a value, by league self-play",
       "train ppo --steps 5000000 --out runs/ppo", Hosting::all_ranks},
      +[](const PpoOptions& options) { return announce(train_ppo(options, console())); });
  list.add(
      {"train sac", "A policy, by discrete soft actor-critic",
       "train sac --against sample-mcts --out runs/sac", Hosting::all_ranks},
      +[](const SacOptions& options) { return announce(train_sac(options, console())); });
  list.add({"train research", "Embed rounds with CPC, and score states with GLOD",
            "train research --out runs/research", Hosting::all_ranks},
           train_research);
  list.add({"exploit", "Train a network against an agent, and report how far it is beaten",
            "exploit icebreaker --character ZEN --steps 10000000", Hosting::all_ranks},
           run_and_show<ExploitOptions, run_exploit>);
  list.add({"teach", "Write the teacher's games as training rows for a language model",
            "teach teacher:archetype=rushdown --games 50 --out rushdown.jsonl"},
           teach);
}

}  // namespace icebreaker
