#include <CLI/CLI.hpp>

#include "harness/cli/argument_checks.hpp"
#include "harness/cli/character_arguments.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/games/cluster.hpp"
#include "harness/learning/ppo.hpp"
#include "harness/learning/research.hpp"
#include "harness/learning/sac.hpp"
#include "harness/strict/strict_channel.hpp"
#include "harness/strict/strict_child.hpp"
#include "harness/support/crash.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/process.hpp"
#include "harness/support/scratch_folder.hpp"
#include "harness/tuning/optimiser.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::int64_t max_games = 1'000'000'000;
constexpr int max_jobs = 1024;
constexpr int max_entrants = 256;

class CommandLine {
 public:
  CommandLine() {
    app_.formatter(std::make_shared<HelpFormatter>());
    app_.set_version_flag("--version", "icebreaker " ICEBREAKER_VERSION);
    app_.footer(
        "An agent is a name, a profile's .json path, a folder of profiles or a .bot file, perhaps\n"
        "with :key=value,... after it; or jar:Name. Each command has its own --help.");
    add_match();
    add_ladder();
    add_league();
    add_compare();
    add_replay();
    add_tune();
    add_train();
    add_entry_commands();
    add_character();
    add_information_commands();
  }

  ExitCode run(const std::vector<std::string>& words) {
    const Launcher launcher;
    // Every rank reads the command line, to know whether it has work. Only the first answers.
    const bool leads = !launcher.has_mpi || launcher.rank == 0;
    if (leads && !words.empty() && !words.front().starts_with('-'))
      require_known_command(app_, words.front());
    try {
      parse(words);
    } catch (const CLI::ParseError& error) {
      return leads ? explain(error) : ExitCode::success;
    }
    if (chosen_.run == nullptr) {
      if (leads) tell(app_.help());
      return ExitCode::bad_input;
    }
    if (chosen_.hosting != Hosting::no_agents) reserve_standard_output();
    if (launcher.has_mpi) options_.ranks = launcher.tasks;
    if (chosen_.hosting != Hosting::all_ranks) return leads ? run_chosen() : ExitCode::success;
    if (!launcher.has_mpi && launcher.tasks > 1) {
      tell(concat("Note: no MPI connects these ", launcher.tasks,
                  " tasks, so this one plays every game itself. To share them out, use mpirun, or "
                  "srun --mpi=pmix."));
    }
    const Cluster cluster(launcher);
    options_.ranks = cluster.size();
    if (cluster.rank() == 0) return run_chosen();
    cluster.serve();
    return ExitCode::success;
  }

 private:
  // Where a command's agents run.
  enum class Hosting : std::uint8_t { no_agents, one_rank, all_ranks };
  struct Command {
    ExitCode (*run)(const Options&) = nullptr;
    Hosting hosting = Hosting::one_rank;
  };

  void parse(const std::vector<std::string>& words) {
    options_.command_line = "icebreaker";
    for (const std::string& word : words) options_.command_line += " " + shell_word(word);
    // The variable is only a default. CLI11's own support would apply it again for each command.
    if (const char* home = std::getenv("FIGHTINGICE_HOME")) options_.venue.ice = home;
    CLI::App folders;
    add_character_folders(folders);
    folders.allow_extras()->set_help_flag();
    folders.parse(std::vector(words.rbegin(), words.rend()));
    const std::vector<std::string> marked = with_characters_marked(words, options_.venue);
    app_.parse(std::vector(marked.rbegin(), marked.rend()));
  }

  ExitCode explain(const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) require_known_options(app_);
    return app_.exit(error) == 0 ? ExitCode::success : ExitCode::bad_input;
  }

  ExitCode run_chosen() {
    resolve_characters(options_);
    return chosen_.run(options_);
  }

  CLI::App& command(CLI::App& parent, const char* name, const char* summary,
                    const std::string& example, Command action) {
    return *parent.add_subcommand(name, summary)
                ->footer("Example: icebreaker " + example)
                ->callback([this, action] { chosen_ = action; });
  }

  void add_characters(CLI::App& command, const char* help) {
    command.add_option("--character", options_.characters, help)
        ->allow_extra_args(false)
        ->type_name("NAME|DIR");
    add_character_folders(command);
  }

  void add_character_folders(CLI::App& command) {
    command
        .add_option("--characters", options_.venue.characters,
                    "The folder of character folders (default: the official game's)")
        ->type_name("DIR");
    command
        .add_option("--ice", options_.venue.ice,
                    "The official game's folder (default: FIGHTINGICE_HOME)")
        ->check([](const std::string& folder) {
          return folder.empty() || fs::is_directory(folder) ? "" : "there is no folder " + folder;
        })
        ->type_name("DIR");
  }

  void add_json(CLI::App& command) {
    command.add_flag("--json", options_.json, "Print one JSON object");
  }

  void add_patience(CLI::App& command) {
    command
        .add_option_function<double>(
            "--patience",
            [this](double seconds) {
              options_.venue.patience_ms = static_cast<int>(seconds * 1000);
            },
            "Seconds without an answer that count as a hang (default: 10)")
        ->check(between(0.1, 3600));
  }

  // What every long run has.
  void add_run(CLI::App& command, const char* character_help, const char* out_help) {
    add_characters(command, character_help);
    command.add_option("--seed", options_.seed, "The same seed gives the same games (default: 1)")
        ->transform(decimal());
    command
        .add_option("--jobs", options_.jobs,
                    "Games at once (default: one a core, or one a rank under MPI)")
        ->transform(decimal())
        ->check(between(1, max_jobs));
    command.add_option("--out", options_.out, out_help)->type_name("DIR");
  }

  void add_play(CLI::App& command, const char* character_help) {
    add_run(command, character_help,
            "Where the journal and report go. The same command resumes there");
    command.add_option("--replays", options_.replays, "Write every game's .dat file here")
        ->type_name("DIR");
    command
        .add_option("--rebalance", options_.rebalance_seed,
                    "Perturb the motion data with this seed")
        ->transform(decimal())
        ->type_name("SEED");
    command.add_flag("--strict", options_.venue.strict,
                     "Run our agents in real time, under the competition's limits");
    add_patience(command);
    add_json(command);
  }

  void add_games(CLI::App& command, const char* help) {
    command.add_option("--games", options_.games, help)
        ->transform(decimal())
        ->check(between(1, max_games));
    command
        .add_option_function<std::string>(
            "--openings",
            [this](const std::string& choice) {
              options_.openings = choice == "auto"     ? Openings::when_needed
                                  : choice == "always" ? Openings::always
                                                       : Openings::never;
            },
            "Random first moves. auto gives them when the games would otherwise repeat")
        ->transform(CLI::IsMember({"auto", "always", "never"}, CLI::ignore_case));
  }

  void add_match() {
    CLI::App& match =
        command(app_, "match", "Play two agents against each other",
                "match icebreaker sample-mcts --games 2 --replays replays",
                {[](const Options& options) {
                   return options.official ? run_official_match(options) : run_match(options);
                 },
                 Hosting::all_ranks});
    match.add_option("agents", options_.agents, "A and B. A is P1 in the first game")
        ->expected(2)
        ->required();
    add_games(match, "Games of three rounds, with sides swapped each time (default: 1)");
    add_play(match, "The character, or several to take turns (default: ZEN, else FLOE)");
    match.add_flag("--official", options_.official, "Play in the real server, in real time")
        ->excludes("--strict", "--jobs", "--openings", "--seed");
  }

  void add_ladder() {
    CLI::App& ladder = command(app_, "ladder", "Rate agents in a round robin or a gauntlet",
                               "ladder icebreaker mcts jar:MctsAi --games 20 --out runs/today",
                               {run_ladder, Hosting::all_ranks});
    ladder
        .add_option("agents", options_.agents,
                    "A single agent plays sample-mcts (default: icebreaker)")
        ->expected(0, max_entrants);
    ladder.add_flag("--gauntlet", options_.gauntlet, "Only the first agent meets the others");
    add_games(ladder, "Games for each pairing (default: 60)");
    ladder
        .add_option(
            "--minutes", options_.minutes,
            "Stop sooner, in about this time (default: 1 if neither agents nor --games are given)")
        ->check(between(0.001, 1e7));
    add_play(ladder, "Characters to take turns (default: the league's three)");
  }

  void add_league() {
    CLI::App& league = command(app_, "league", "Play the competition's six leagues",
                               "league icebreaker jar:ReiwaThunder jar:Thunder --out runs/league",
                               {run_league, Hosting::all_ranks});
    league.add_option("agents", options_.agents, "The entrants")
        ->expected(2, max_entrants)
        ->required();
    league
        .add_option("--against", options_.speedrunning_opponent,
                    "The Speedrunning opponent (default: jar:MctsAi, else sample-mcts)")
        ->type_name("AGENT");
    add_play(league,
             "The leagues' characters (default: ZEN, GARNET and LUD, else the bundled three)");
  }

  void add_compare() {
    CLI::App& compare = command(app_, "compare", "Test whether one agent beats another (SPRT)",
                                "compare icebreaker:rollout_frames=32 icebreaker",
                                {run_compare, Hosting::all_ranks});
    compare.add_option("agents", options_.agents, "NEW and OLD")->expected(2)->required();
    compare.add_option("--elo0", options_.elo0, "A lead this small is 'not better' (default: 0)")
        ->check(between(-1000, 1000));
    compare.add_option("--elo1", options_.elo1, "A lead this large is 'better' (default: 30)")
        ->check(between(-1000, 1000));
    compare
        .add_option("--error-rate", options_.error_rate,
                    "The chance of either wrong verdict (default: 0.05)")
        ->check(between(1e-6, 0.4));
    add_games(compare, "Give up as inconclusive after this many games (default: 1000)");
    add_play(compare, "Characters to take turns (default: the league's three)");
  }

  void add_replay() {
    constexpr const char* character_help =
        "The character, or P1's and P2's, if not as the file says";
    CLI::App& replay =
        *app_.add_subcommand("replay", "Check or watch .dat replays")->require_subcommand(1);
    replay.footer("Example: icebreaker replay verify replays/*.dat");
    CLI::App& verify =
        command(replay, "verify", "Check every frame against the simulator",
                "replay verify log/replay/*.dat", {run_replay_verify, Hosting::no_agents});
    verify.add_option("files", options_.files, ".dat files")->required();
    add_characters(verify, character_help);
    CLI::App& view =
        command(replay, "view", "Turn a replay into a web page",
                "replay view game.dat --out game.html", {run_replay_view, Hosting::no_agents});
    view.add_option("file", options_.files, "A .dat file")->expected(1)->required();
    view.add_option("--out", options_.out, "The page (default: beside the replay)")
        ->type_name("PAGE.html");
    add_characters(view, character_help);
  }

  // Settings are declared as an agent's parameters are, and listed below the options.
  template <class Settings>
  void add_settings(CLI::App& command) {
    Parameters parameters("", {});
    static_cast<void>(Settings(parameters));
    command.add_option("--set", options_.settings, "Any of the settings below")
        ->type_name("KEY=VALUE,...");
    command.footer(table_text(parameter_table("Settings", parameters.declared())) + "\n" +
                   command.get_footer());
  }

  CLI::Option* add_against(CLI::App& command, const char* help) {
    return command.add_option("--against", options_.against, help)->type_name("AGENT");
  }

  void add_training(CLI::App& command, const char* character_help, const char* steps_help) {
    add_run(command, character_help,
            "Where the checkpoint, weights and curve go. The same command resumes there");
    command.add_option("--steps", options_.steps, steps_help)
        ->transform(decimal())
        ->check(between(1, 1e15));
    command.add_option("--minutes", options_.minutes, "Stop sooner, with a checkpoint")
        ->check(between(0.001, 1e7));
    command.add_option("--checkpoint-every", options_.checkpoint_seconds, "Seconds (default: 30)")
        ->transform(decimal())
        ->check(between(0, 1e6));
  }

  void add_tune() {
    CLI::App& tune =
        command(app_, "tune", "Optimise or evolve an agent for a character and a league",
                "tune icebreaker --character ZEN --league speedrunning --out runs/zen",
                {run_tune, Hosting::all_ranks});
    tune.add_option("agent", options_.agent, "The agent (default: icebreaker)");
    CLI::Option* league =
        tune.add_option(
                "--league", options_.league,
                "Default: standard with --character, and else general, which is default.json")
            ->transform(CLI::IsMember({"standard", "speedrunning", "general"}, CLI::ignore_case));
    tune.add_flag("--all", options_.all, "The general default, and both leagues of each character")
        ->excludes(league);
    add_against(
        tune, "Standard's pool (default: ppo, sac, minimax and utility; for evolved agents, fsm)");
    tune.add_option("--speedrun-against", options_.speedrunning_opponent, "Default: sample-mcts")
        ->type_name("AGENT");
    tune.add_option("--profiles", options_.profiles,
                    "The folder of profiles to improve (default: the agent's in aiData)")
        ->type_name("DIR");
    tune.add_option("--only", options_.only, "Parameters to tune (default: the league's weights)")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("NAME,...");
    tune.add_option("--trial", options_.trial,
                    "Parameters for these games alone, such as a small budget")
        ->type_name("KEY=VALUE,...");
    tune.add_option("--variants", options_.variants,
                    "Rebalance the character for each game. auto does for GARNET and LUD")
        ->transform(CLI::IsMember({"auto", "always", "never"}, CLI::ignore_case));
    tune.add_option("--set", options_.settings, "Any of the settings below")
        ->type_name("KEY=VALUE,...");
    add_run(tune, "Characters (default: the league's three)",
            "Where the journals and histories go. The same command resumes there");
    add_patience(tune);
    add_json(tune);
    std::string tables;
    for (const char* agent : {"any other agent, by SPSA", "traits", "chain", "brain"}) {
      Parameters parameters("", {});
      static_cast<void>(TuningSettings(agent, parameters));
      tables.insert(
          0, table_text(parameter_table(concat("Settings for ", agent), parameters.declared())) +
                 "\n");
    }
    tune.footer(tables + tune.get_footer());
  }

  void add_train() {
    CLI::App& train =
        *app_.add_subcommand("train", "Train networks with libtorch")->require_subcommand(1);
    train.footer("Example: icebreaker train ppo --out runs/ppo");

    CLI::App& ppo = command(train, "ppo", "A policy and a value, by league self-play",
                            "train ppo --steps 5000000 --out runs/ppo", {run_train_ppo});
    CLI::Option* against = add_against(ppo, "Train an exploiter: meet only these agents");
    ppo.add_option("--pool", options_.pool,
                   "The league's other agents (default: random, sample-mcts, mcts:playouts=25)")
        ->type_name("AGENT")
        ->excludes(against);
    ppo.add_option("--from", options_.from, "Start from these weights")->type_name("FILE.net");
    add_training(ppo, "Characters to draw from (default: the league's three)",
                 "Decisions to learn from (default: 40 million)");
    add_settings<PpoSettings>(ppo);

    CLI::App& sac = command(train, "sac", "A policy, by discrete soft actor-critic",
                            "train sac --against sample-mcts --out runs/sac", {run_train_sac});
    add_against(sac, "Opponents to draw from (default: sample-mcts)");
    add_training(sac, "Characters to draw from (default: ZEN, else FLOE)",
                 "Decisions to learn from (default: 200,000)");
    add_settings<SacSettings>(sac);

    CLI::App& research =
        command(train, "research", "Embed rounds with CPC, and score states with GLOD",
                "train research --out runs/research", {run_train_research});
    add_against(research, "The known opponents (default: random, sample-mcts, sac, ppo)");
    research
        .add_option("--unseen", options_.unseen,
                    "The unknown opponent (default: a quick icebreaker)")
        ->type_name("AGENT");
    research.add_option("--from", options_.from, "The policy that plays (default: sac's)")
        ->type_name("FILE.net");
    add_run(research, "Characters to draw from (default: ZEN, else FLOE)",
            "Where research.html goes");
    add_json(research);
    add_settings<ResearchSettings>(research);
  }

  void add_character() {
    CLI::App& character =
        *app_.add_subcommand("character", "Show or check a character")->require_subcommand(1);
    character.footer("Example: icebreaker character show FLOE");
    CLI::App& show = command(character, "show", "Print its frame data", "character show FLOE",
                             {run_character_show, Hosting::no_agents});
    CLI::App& check =
        command(character, "check",
                "Name each mistake in its files, and what the official game would misread",
                "character check characters/MINE", {run_character_check, Hosting::no_agents});
    check.add_option("--out", options_.out, "Also write a copy that the official game reads")
        ->type_name("DIR");
    for (CLI::App* each : {&show, &check}) {
      each->add_option("character", options_.characters, "A name, or a character's folder")
          ->expected(1)
          ->required();
      add_character_folders(*each);
    }
  }

  void add_entry_commands() {
    CLI::App& create = command(app_, "new", "Start a bot of your own in C++", "new MyBot",
                               {run_new, Hosting::no_agents});
    create.add_option("name", options_.name, "Up to 15 letters, digits or underscores")->required();
    create.add_option("--out", options_.out, "The project's folder (default: its name)")
        ->type_name("DIR");

    CLI::App& package = command(app_, "package", "Write a bot's jar, aiData and submission zip",
                                "package --out $FIGHTINGICE_HOME --name MyBot", {run_package});
    package
        .add_option("--out", options_.out,
                    "Where data/ and the zip go. It can be a FightingICE folder")
        ->required()
        ->type_name("DIR");
    CLI::Option* agent =
        package.add_option("--agent", options_.agent, "The agent (default: icebreaker)");
    package.add_option("--name", options_.name,
                       "The bot's name in the game (default: your own bot's, else Icebreaker)");
    package
        .add_option("--profiles", options_.profiles,
                    "In place of --agent, a folder with default.json and such as ZEN-std.json and "
                    "LUD-speed.json")
        ->excludes(agent)
        ->type_name("DIR");

    CLI::App& check =
        command(app_, "check", "Measure an agent and its jar against the competition's rules",
                "check icebreaker", {run_check});
    check.add_option("agent", options_.agent, "Any agent but a jar")->required();
    add_characters(check, "The character (default: ZEN, else FLOE)");
    add_patience(check);
  }

  void add_information_commands() {
    CLI::App& agents = command(app_, "agents", "List the agents and their parameters",
                               "agents rhea", {run_agents});
    agents.add_option("agents", options_.agents, "Only these, which may be your own");
    add_json(agents);
    CLI::App& bench =
        command(app_, "bench", "Time the simulator, beside the official one if it is there",
                "bench --json", {run_bench});
    bench.add_option("--seconds", options_.seconds, "For each simulator (default: 1.5)")
        ->check(between(0.001, 300));
    add_characters(bench, "The character (default: ZEN, else FLOE)");
    add_json(bench);
  }

  CLI::App app_{"A native bot runtime and a headless referee for FightingICE.", "icebreaker"};
  Options options_;
  Command chosen_;
};

}  // namespace

int run_command_line(int argc, char** argv) {
  ExitCode code = ExitCode::failed_check;
  try {
    if (argc == 4 && argv[1] == strict_child_flag) serve_strict_seat(argv[2], argv[3]);
    guard_standard_streams();
    catch_interrupts();
    name_crashing_agents();
    clear_abandoned_scratch_folders(scratch_parent());
    code = CommandLine().run({argv + 1, argv + argc});
    finish_output();
    throw_if_interrupted();
  } catch (const Interrupted& interruption) {
    tell(interruption.what());
    code = ExitCode::interrupted;
  } catch (const InputError& error) {
    tell(concat("Error: ", error.what()));
    code = ExitCode::bad_input;
  } catch (const std::exception& error) {
    tell(concat("Error: ", error.what()));
    code = ExitCode::failed_check;
  }
  return static_cast<int>(code);
}

}  // namespace icebreaker
