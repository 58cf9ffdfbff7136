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
                "The folder for the weights, checkpoint and curves. Repeat the command to resume "
                "an interrupted run");
    add_integer(command, "--steps", steps, 1, 1e15, steps_help);
    declare_minutes(command, minutes, "Stop sooner, with a checkpoint");
    add_integer(command, "--checkpoint-every", checkpoint_seconds, 0, 1e6,
                "Seconds between checkpoints (default: 30)");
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
                "How many exploiters to train, each from its own seed (default: 1)");
    command
        .add_option(
            "--from", from,
            "The exploiters' starting weights (default: the agent's own, else the champion's)")
        ->type_name("FILE.net|NAME");
    add_integer(
        command, "--steps", steps, 1, 1e15,
        "Training steps for each exploiter (default: 8 million, unless --minutes is given)");
    declare_minutes(command, minutes, "How many minutes each exploiter trains for");
    add_integer(command, "--points", points, 1, 8,
                "How many times each exploiter is tested. Each test comes after five times the "
                "steps of the one before (default: 3)");
    command.add_flag(
        "--no-stand-in", no_stand_in,
        "Train against icebreaker's whole search, and not its network alone. This is far slower");
    command
        .add_option(
            "--trial", trial,
            "Parameters that the agent has only during training, such as a smaller search budget")
        ->type_name("KEY=VALUE,...");
    declare_settings(command, settings,
                     {settings_table<PpoSettings>("Settings", exploiter_values({}))});
    declare_games(command, *this, "Games in each test, on fresh seeds (default: 100)");
    declare_rating(
        command, *this,
        "Characters, which take turns (default: ZEN, GARNET and LUD, else the bundled three)");
  }
};

struct TeachOptions : Options<TeachConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agent", agent,
                       "The teacher, such as teacher:archetype=zoning (default: teacher)");
    command.add_option("--out", out, "The file of rows, as JSON Lines")
        ->required()
        ->type_name("FILE.jsonl");
    command.add_option("--against", against, "Opponents to take turns (default: sample-mcts)")
        ->type_name("AGENT");
    add_integer(command, "--games", games, 1, 1'000'000,
                "Games to play. A second of play gives seven or eight rows (default: 20)");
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
      {"train ppo", "Train a policy and a value function by PPO, in self-play",
       "train ppo --steps 5000000 --out runs/ppo", Hosting::all_ranks},
      +[](const PpoOptions& options) { return announce(train_ppo(options, console())); });
  list.add(
      {"train sac", "Train a policy by discrete soft actor-critic",
       "train sac --against sample-mcts --out runs/sac", Hosting::all_ranks},
      +[](const SacOptions& options) { return announce(train_sac(options, console())); });
  list.add({"train research",
            "Study opponents: recognise known ones with CPC, and detect new ones with GLOD",
            "train research --out runs/research", Hosting::all_ranks},
           train_research);
  list.add({"exploit", "Train a network to beat an agent, to measure how exploitable that is",
            "exploit icebreaker --character ZEN --steps 10000000", Hosting::all_ranks},
           run_and_show<ExploitOptions, run_exploit>);
  list.add({"teach", "Write the teacher's games as training rows for a language model",
            "teach teacher:archetype=rushdown --games 50 --out rushdown.jsonl"},
           teach);
}

}  // namespace icebreaker
