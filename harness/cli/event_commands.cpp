// match, ladder and league.
#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/event.hpp"
#include "harness/cli/official_match.hpp"
#include "harness/cli/roll_call.hpp"
#include "harness/games/official_logs.hpp"
#include "harness/ladder/league.hpp"
#include "harness/ladder/time_box.hpp"
#include "harness/lineup/installation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct MatchOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "A and B. A is P1 in the first game")
        ->expected(2)
        ->required();
    declare_games(command,
                  "Games, with sides swapped (default: 1, or 2 for each of several characters)");
    declare_event(command, "The character, or several to take turns (default: ZEN, else FLOE)");
    command.add_flag("--official", official, "Play in the real server, in real time")
        ->excludes("--strict", "--jobs", "--openings", "--seed");
  }

  bool official = false;
};

struct LadderOptions : EventOptions {
  void declare(CLI::App& command) override {
    command
        .add_option(
            "agents", agents,
            "Agents, or folders of submissions. One alone plays sample-mcts (default: icebreaker)")
        ->expected(0, max_entrants);
    command.add_flag("--gauntlet", gauntlet, "Only the first agent meets the others");
    declare_games(command,
                  "Games for each pairing (default: 60, or the next that suits the characters)");
    declare_minutes(
        command, minutes,
        "Stop sooner, in about this time (default: 1 if neither agents nor --games are given)");
    declare_event(command, "Characters to take turns (default: the league's three)");
    declare_submissions(command);
  }
  void resolve() override {
    EventOptions::resolve();
    confine(agents);
  }

  bool gauntlet = false;
  std::optional<double> minutes;
};

struct LeagueOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "The entrants, or folders of them")
        ->expected(1, max_entrants)
        ->required();
    command
        .add_option("--against", speedrunning_opponent,
                    "The Speedrunning opponent (default: jar:MctsAi, else sample-mcts)")
        ->type_name("AGENT");
    declare_event(command,
                  "The leagues' characters (default: ZEN, GARNET and LUD, else the bundled three)");
    declare_submissions(command);
  }
  void resolve() override {
    EventOptions::resolve();
    confine(agents);
    venue.real_time = true;
  }

  std::string speedrunning_opponent;
};

constexpr std::int64_t default_ladder_games = 60;
constexpr std::size_t rounds_listed = 300;

// Unless the user says how many, enough that each character and part comes up equally often.
std::int64_t games_a_pairing(const EventOptions& options, const Schedule& schedule,
                             std::int64_t usual) {
  if (options.games) return *options.games;
  const Json stored =
      options.out.empty() ? Json() : journalled_settings(fs::path(options.out) / "journal.jsonl");
  const bool began_with_usual = stored.contains("games") && stored["games"] == usual;
  if (schedule.games.size() == 1 || began_with_usual) return usual;
  const std::int64_t cycle = 2 * std::ssize(schedule.games);
  return (usual + cycle - 1) / cycle * cycle;
}

Event::Watch within_minutes(double minutes, const Schedule& schedule) {
  return [=, box = TimeBox(minutes * std::chrono::minutes(1)), start = Deadline::Clock::now()](
             const GameOrder& order, const GameRecord& record) mutable {
    if (record.journalled || !schedule.ends_lap(order.number)) return true;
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
  const Schedule schedule =
      schedule_from(options, tried_singly(options.agents, options, catalogue), catalogue, 1);
  Event::Plan plan =
      plan_for(options, "match", schedule, round_robin(2), games_a_pairing(options, schedule, 1));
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
  Catalogue catalogue(options.venue, tell);
  auto [agents, left_out] = call_roll(options.agents, options, catalogue, Latecomers::may_join);
  if (agents.empty()) agents.emplace_back("icebreaker");
  if (agents.size() == 1) agents.emplace_back("sample-mcts");
  const std::vector<int> joined = admit_latecomers(agents, options, options.gauntlet);
  const int entrants = static_cast<int>(agents.size());
  Schedule base = schedule_from(options, agents, catalogue, league_characters);
  const bool takes_turns = entrants > 2 && !options.gauntlet;
  const bool has_unlike_parts =
      std::ranges::any_of(base.games, [](const GameSpec& game) { return game != game.swapped(); });
  if (takes_turns && has_unlike_parts && !joined.empty() && joined.front() == 2)
    throw InputError("Nobody can join the ladder in ", options.out,
                     ": its two agents never exchanged their parts, as three or more do. Choose "
                     "another --out.");
  if (takes_turns) base.games = both_ways(base.games);
  const std::int64_t games = games_a_pairing(options, base, default_ladder_games);
  Event::Plan plan =
      plan_for(options, "ladder", std::move(base),
               options.gauntlet ? gauntlet(entrants) : round_robin(entrants), games, joined);
  std::ranges::move(left_out, std::back_inserter(plan.warnings));
  const std::int64_t cycle = 2 * std::ssize(plan.schedule.games);
  if (takes_turns && has_unlike_parts && games % cycle != 0)
    plan.warnings.push_back(
        concat("The agents did not have each part equally often. Give --games a multiple of ",
               cycle, "."));
  plan.settings = {{"gauntlet", options.gauntlet}, {"games", games}};
  if (!joined.empty()) plan.settings["joined"] = joined;
  if (games % 2 == 1)
    tell("Note: with an odd --games, each pairing's last game has no twin with the sides swapped.");
  const Schedule schedule = plan.schedule;
  Event event(options, catalogue, std::move(plan));
  // A newcomer's first command should not take longer on a slower machine.
  const bool first_look = options.agents.empty() && !options.games;
  event.play(options.minutes || first_look ? within_minutes(options.minutes.value_or(1), schedule)
                                           : Event::Watch());
  const Summary summary = event.summary();
  const ExitCode code = event.finish({summary.standings_table(), summary.pairings_table()});
  if (event.games_played() < schedule.size() && !event.is_cut_short()) {
    tell(concat("Time was up after ", event.games_played(), " of ", schedule.size(),
                " games. To play the rest, repeat the command with --games ", games, " --out ",
                shell_word(event.folder().string()), options.minutes ? " and no --minutes." : ""));
    if (!joined.empty()) tell("Latecomers play only after the others have finished their games.");
  }
  return code;
}

ExitCode run_league(const LeagueOptions& options) {
  Catalogue catalogue(options.venue, tell);
  auto [agents, left_out] = call_roll(options.agents, options, catalogue);
  if (agents.size() < 2)
    throw InputError("A league needs two entrants or more, and has only ", agents.front(), ".");
  std::vector<std::string> warnings;
  agents.push_back(speedrunning_opponent_for(options, warnings));
  if (options.terms.time_mode)
    warnings = {"Time mode has no knock-outs, so there is no Speedrunning league."};
  std::ranges::move(left_out, std::back_inserter(warnings));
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

}  // namespace

void add_event_commands(CommandList& list) {
  list.add({"match", "Play two agents against each other",
            "match icebreaker sample-mcts --games 2 --replays replays", Hosting::all_ranks},
           run_match);
  list.add({"ladder", "Rate agents in a round robin or a gauntlet",
            "ladder icebreaker mcts jar:MctsAi --games 20 --out runs/today", Hosting::all_ranks},
           run_ladder);
  list.add({"league", "Play the competition's six leagues",
            "league icebreaker jar:ReiwaThunder jar:Thunder --out runs/league", Hosting::all_ranks},
           run_league);
}

}  // namespace icebreaker
