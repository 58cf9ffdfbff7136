// match, ladder, league, compare and balance.
#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"

namespace icebreaker {
namespace {

struct MatchOptions : Options<RatingConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "The two agents. The first is P1 in the first game")
        ->expected(2)
        ->required();
    declare_games(command, *this,
                  "Games, with sides swapped (default: 1, or 2 for each of several characters)");
    declare_rating(command, *this,
                   "The character, or several to take turns (default: ZEN, else FLOE)");
    command.add_flag("--official", official, "Play in the real server, in real time")
        ->excludes("--strict", "--jobs", "--openings", "--seed", "--latency");
  }

  bool official = false;
};

struct LadderOptions : Options<LadderConfig> {
  void declare(CLI::App& command) override {
    command
        .add_option("agents", agents,
                    "Agents, or folders of submissions. A single agent plays sample-mcts (default: "
                    "icebreaker)")
        ->expected(0, max_entrants);
    command.add_flag("--gauntlet", gauntlet, "Only the first agent meets the others");
    declare_games(
        command, *this,
        "Games for each pairing (default: 60, rounded up so that the characters get equal turns)");
    declare_minutes(
        command, minutes,
        "Stop sooner, in about this time (default: 1 if neither agents nor --games are given)");
    declare_rating(
        command, *this,
        "Characters, which take turns (default: ZEN, GARNET and LUD, else the bundled three)");
    declare_submissions(command, *this);
  }
};

struct LeagueOptions : Options<LeagueConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "The entrants, or folders of them")
        ->expected(1, max_entrants)
        ->required();
    command
        .add_option("--against", speedrunning_opponent,
                    "The opponent in Speedrunning or Style (default: jar:MctsAi, else sample-mcts)")
        ->type_name("AGENT");
    command
        .add_option("--year", year,
                    "Whose form to play: 2020 has Standard and Speedrunning, and 2026 Standard and "
                    "Style (default: 2020)")
        ->check(CLI::IsMember({2020, 2026}));
    declare_rating(command, *this,
                   "The leagues' characters (default: ZEN, GARNET and LUD, else the bundled three; "
                   "in 2026, GARNET and NEZ)");
    declare_submissions(command, *this);
  }
};

struct CompareOptions : Options<CompareConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "NEW and OLD")->expected(2)->required();
    command
        .add_option("--against", against,
                    "Compare how the two do against these agents, and not against each other")
        ->expected(1, max_entrants - 2)
        ->type_name("AGENT");
    command.add_option("--elo0", test.elo0, "A lead this small is 'not better' (default: 0)")
        ->check(between(-1000, 1000));
    command.add_option("--elo1", test.elo1, "A lead this large is 'better' (default: 30)")
        ->check(between(-1000, 1000));
    command
        .add_option("--error-rate", test.error_rate,
                    "The probability of a wrong verdict (default: 0.05)")
        ->check(between(1e-6, 0.4));
    declare_games(command, *this, "Give up as inconclusive after this many games (default: 1000)");
    declare_rating(
        command, *this,
        "Characters, which take turns (default: ZEN, GARNET and LUD, else the bundled three)");
    declare_submissions(command, *this);
  }
};

struct BalanceOptions : Options<RatingConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agent", agents, "The agent that plays both sides (default: icebreaker)")
        ->expected(0, 1);
    declare_games(command, *this, "Games for each pair of characters (default: 20)");
    declare_rating(command, *this, "Two or more characters (default: the league's three)");
    command.remove_option(command.get_option("--versus"));
  }
};

ExitCode match(const MatchOptions& options) {
  return show((options.official ? official_match : run_match)(options, console()), options.json);
}

}  // namespace

void add_rating_commands(CommandList& list) {
  list.add({"match", "Play two agents against each other",
            "match icebreaker sample-mcts --games 2 --replays replays", Hosting::all_ranks},
           match);
  list.add({"ladder", "Rate agents in a round robin or a gauntlet",
            "ladder icebreaker mcts jar:MctsAi --games 20 --out runs/today", Hosting::all_ranks},
           run_and_show<LadderOptions, run_ladder>);
  list.add({"league", "Play the competition's leagues",
            "league icebreaker jar:ReiwaThunder jar:Thunder --out runs/league", Hosting::all_ranks},
           run_and_show<LeagueOptions, run_league>);
  list.add({"compare", "Test whether one agent beats another, or does better against others (SPRT)",
            "compare icebreaker:rollout_frames=32 icebreaker", Hosting::all_ranks},
           run_and_show<CompareOptions, run_comparison>);
  list.add({"balance", "Play characters against each other, and find the moves that dominate",
            "balance ppo --character FLOE,SLEET,BERG", Hosting::all_ranks},
           run_and_show<BalanceOptions, run_balance>);
}

}  // namespace icebreaker
