// match, ladder, league and compare.
#include <fmt/core.h>

#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/event.hpp"
#include "harness/cli/official_match.hpp"
#include "harness/games/official_logs.hpp"
#include "harness/ladder/comparison.hpp"
#include "harness/ladder/league.hpp"
#include "harness/ladder/time_box.hpp"
#include "harness/lineup/installation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int max_entrants = 256;

struct MatchOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "A and B. A is P1 in the first game")
        ->expected(2)
        ->required();
    declare_games(command, "Games, with sides swapped each time (default: 1)");
    declare_event(command, "The character, or several to take turns (default: ZEN, else FLOE)");
    command.add_flag("--official", official, "Play in the real server, in real time")
        ->excludes("--strict", "--jobs", "--openings", "--seed");
  }

  bool official = false;
};

struct LadderOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "A single agent plays sample-mcts (default: icebreaker)")
        ->expected(0, max_entrants);
    command.add_flag("--gauntlet", gauntlet, "Only the first agent meets the others");
    declare_games(command, "Games for each pairing (default: 60)");
    declare_minutes(
        command, minutes,
        "Stop sooner, in about this time (default: 1 if neither agents nor --games are given)");
    declare_event(command, "Characters to take turns (default: the league's three)");
  }

  bool gauntlet = false;
  std::optional<double> minutes;
};

struct LeagueOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "The entrants")->expected(2, max_entrants)->required();
    command
        .add_option("--against", speedrunning_opponent,
                    "The Speedrunning opponent (default: jar:MctsAi, else sample-mcts)")
        ->type_name("AGENT");
    declare_event(command,
                  "The leagues' characters (default: ZEN, GARNET and LUD, else the bundled three)");
  }

  std::string speedrunning_opponent;
};

struct CompareOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "NEW and OLD")->expected(2)->required();
    command.add_option("--elo0", test.elo0, "A lead this small is 'not better' (default: 0)")
        ->check(between(-1000, 1000));
    command.add_option("--elo1", test.elo1, "A lead this large is 'better' (default: 30)")
        ->check(between(-1000, 1000));
    command
        .add_option("--error-rate", test.error_rate,
                    "The chance of either wrong verdict (default: 0.05)")
        ->check(between(1e-6, 0.4));
    declare_games(command, "Give up as inconclusive after this many games (default: 1000)");
    declare_event(command, "Characters to take turns (default: the league's three)");
  }

  Sprt test{.elo0 = 0, .elo1 = 30};
};

constexpr std::size_t league_characters = 3;
constexpr std::int64_t default_ladder_games = 60;
constexpr std::int64_t default_compare_games = 1000;
constexpr std::size_t rounds_listed = 300;

Event::Plan plan_for(const EventOptions& options, std::string kind, Schedule schedule,
                     std::vector<Pairing> pairings, std::int64_t games_per_pairing) {
  schedule.openings = options.openings;
  schedule.pairings = std::move(pairings);
  schedule.games_per_pairing = games_per_pairing;
  return {.kind = std::move(kind),
          .schedule = schedule,
          .games = schedule.size(),
          .order = [schedule](std::int64_t number) { return schedule.order(number); },
          .warnings = unplayed_characters(schedule, options)};
}

Event::Watch within_minutes(double minutes, std::int64_t games_per_lap) {
  return [=, box = TimeBox(minutes * std::chrono::minutes(1)), start = Deadline::Clock::now()](
             const GameOrder& order, const GameRecord& record) mutable {
    if (record.journalled || (order.number + 1) % games_per_lap != 0) return true;
    return box.has_room_for_a_lap(Deadline::Clock::now() - start);
  };
}

std::string speedrunning_opponent_for(const LeagueOptions& options,
                                      std::vector<std::string>& warnings) {
  if (!options.speedrunning_opponent.empty()) return options.speedrunning_opponent;
  for (const std::string_view name : speedrunning_opponents) {
    if (!options.venue.ice.empty() &&
        fs::exists(Installation(options.venue.ice).bot_jar(to_text(name))))
      return concat("jar:", name);
  }
  warnings.emplace_back(
      "There is no MctsAi.jar, so Speedrunning is played against its stand-in, sample-mcts.");
  return "sample-mcts";
}

ExitCode run_match(const MatchOptions& options) {
  if (options.official) return run_official_match(options);
  Catalogue catalogue(options.venue, tell);
  Event::Plan plan =
      plan_for(options, "match", schedule_from(options, options.agents, catalogue, 1),
               round_robin(2), options.games.value_or(1));
  plan.needs_folder = false;
  Event event(options, catalogue, std::move(plan));
  Table rounds = rounds_table();
  event.play([&](const GameOrder& order, const GameRecord& record) {
    if (rounds.rows.size() < rounds_listed) {
      add_rounds(rounds, order, record);
    } else {
      rounds.note = "Later rounds are left out. --json has them all.";
    }
    return true;
  });
  return event.finish({rounds, event.summary().standings_table()});
}

ExitCode run_ladder(const LadderOptions& options) {
  std::vector<std::string> agents = options.agents;
  if (agents.empty()) agents.emplace_back("icebreaker");
  if (agents.size() == 1) agents.emplace_back("sample-mcts");
  Catalogue catalogue(options.venue, tell);
  const int entrants = static_cast<int>(agents.size());
  const std::int64_t games = options.games.value_or(default_ladder_games);
  Schedule base = schedule_from(options, agents, catalogue, league_characters);
  const bool takes_turns = entrants > 2 && !options.gauntlet;
  if (takes_turns) base.games = both_ways(base.games);
  Event::Plan plan = plan_for(options, "ladder", std::move(base),
                              options.gauntlet ? gauntlet(entrants) : round_robin(entrants), games);
  const std::int64_t cycle = 2 * std::ssize(plan.schedule.games);
  const bool has_unlike_parts = std::ranges::any_of(
      plan.schedule.games, [](const GameSpec& game) { return game != game.swapped(); });
  if (takes_turns && has_unlike_parts && games % cycle != 0)
    plan.warnings.push_back(
        concat("The agents did not have each part equally often. Give --games a multiple of ",
               cycle, "."));
  plan.settings = {{"gauntlet", options.gauntlet}, {"games", games}};
  if (games % 2 == 1)
    tell("Note: with an odd --games, each pairing's last game has no twin with the sides swapped.");
  const Schedule schedule = plan.schedule;
  Event event(options, catalogue, std::move(plan));
  // A newcomer's first command should not take longer on a slower machine.
  const bool first_look = options.agents.empty() && !options.games;
  event.play(options.minutes || first_look
                 ? within_minutes(options.minutes.value_or(1), schedule.games_per_lap())
                 : Event::Watch());
  const Summary summary = event.summary();
  const ExitCode code = event.finish({summary.standings_table(), summary.pairings_table()});
  if (event.games_played() < schedule.size()) {
    tell(concat("Time was up after ", event.games_played(), " of ", schedule.size(),
                " games. To play the rest, repeat the command with --games ", games, " --out ",
                shell_word(event.folder().string()), options.minutes ? " and no --minutes." : ""));
  }
  return code;
}

ExitCode run_league(const LeagueOptions& options) {
  std::vector<std::string> agents = options.agents;
  std::vector<std::string> warnings;
  agents.push_back(speedrunning_opponent_for(options, warnings));
  if (options.terms.time_mode)
    warnings = {"Time mode has no knock-outs, so there is no Speedrunning league."};
  Catalogue catalogue(options.venue, tell);
  Schedule schedule = schedule_from(options, agents, catalogue, league_characters);
  const League league(schedule);
  schedule.games = both_ways(schedule.games);
  Event event(options, catalogue,
              {.kind = "league",
               .schedule = schedule,
               .games = league.size(),
               .order = [&](std::int64_t number) { return league.order(number); },
               .replays_kept = league.size(),
               .by_the_rules = true,
               .warnings = warnings});
  event.play([&](const GameOrder& order, const GameRecord& record) {
    const std::vector<RoundResult>& rounds = record.result.rounds;
    if (!rounds.empty())
      write_file(event.folder() / "log/point" /
                     concat(log_prefix(!order.game.time_mode), file_stem(order), ".csv"),
                 point_log(rounds));
    return true;
  });
  return event.finish(league.tables(event.standings()), league.json(event.standings()));
}

ExitCode run_compare(const CompareOptions& options) {
  const Sprt& test = options.test;
  if (test.elo0 >= test.elo1)
    throw InputError("--elo0 (", test.elo0, ") must be below --elo1 (", test.elo1, ").");
  Catalogue catalogue(options.venue, tell);
  Event::Plan plan = plan_for(options, "compare",
                              schedule_from(options, options.agents, catalogue, league_characters),
                              round_robin(2), options.games.value_or(default_compare_games));
  const std::vector<std::string> labels = labels_of(plan.schedule.entrants);
  if (both_ways(plan.schedule.games).size() > plan.schedule.games.size())
    plan.warnings.emplace_back(
        "The two have unlike characters or HP, and the verdict counts that as strength.");
  plan.settings = {{"elo0", test.elo0}, {"elo1", test.elo1}, {"error-rate", test.error_rate}};
  Event event(options, catalogue, std::move(plan));
  Comparison comparison(test, options.terms.rounds);
  event.play([&](const GameOrder& /*order*/, const GameRecord& /*record*/) {
    comparison.add(event.standings().last_pair());
    return comparison.outcome() == Sprt::Outcome::inconclusive;
  });

  constexpr std::array outcome_names{"inconclusive", "better", "not better"};
  const char* outcome = outcome_names[static_cast<int>(comparison.outcome())];
  const double ratio = comparison.log_likelihood_ratio();
  const Table verdict{
      "Sequential test",
      {"new", "old", "outcome", "games", "log likelihood ratio"},
      {{labels[0], labels[1], outcome, to_text(event.games_played()),
        fmt::format("{:+.2f} (stops at ±{:.2f})", ratio, test.bound())}},
      fmt::format(
          "'better' means a lead of {} Elo rather than {}, and is wrong at most {:g}% of the time.",
          test.elo1, test.elo0, 100 * test.error_rate)};
  const Summary summary = event.summary();
  return event.finish({verdict, summary.standings_table(), summary.pairings_table()},
                      {{"outcome", outcome},
                       {"games", event.games_played()},
                       {"log_likelihood_ratio", ratio},
                       {"bound", test.bound()}});
}

}  // namespace

void add_play_commands(CommandList& list) {
  list.add({"match", "Play two agents against each other",
            "match icebreaker sample-mcts --games 2 --replays replays", Hosting::all_ranks},
           run_match);
  list.add({"ladder", "Rate agents in a round robin or a gauntlet",
            "ladder icebreaker mcts jar:MctsAi --games 20 --out runs/today", Hosting::all_ranks},
           run_ladder);
  list.add({"league", "Play the competition's six leagues",
            "league icebreaker jar:ReiwaThunder jar:Thunder --out runs/league", Hosting::all_ranks},
           run_league);
  list.add({"compare", "Test whether one agent beats another (SPRT)",
            "compare icebreaker:rollout_frames=32 icebreaker", Hosting::all_ranks},
           run_compare);
}

}  // namespace icebreaker
