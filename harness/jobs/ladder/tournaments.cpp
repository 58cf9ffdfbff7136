#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/ladder/admission.hpp"
#include "harness/jobs/ladder/jobs.hpp"
#include "harness/jobs/ladder/league.hpp"
#include "harness/jobs/ladder/rated_run.hpp"
#include "harness/jobs/ladder/style_league.hpp"
#include "harness/jobs/ladder/time_box.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/official_logs.hpp"

namespace icebreaker {
namespace {

constexpr std::int64_t default_ladder_games = 60;
constexpr int style_year = 2026;
constexpr std::size_t rounds_listed = 300;

// Unless the user says how many, enough that each character and part comes up equally often.
std::int64_t games_a_pairing(const RatingConfig& config, const Schedule& schedule,
                             std::int64_t usual) {
  if (config.games) return *config.games;
  const std::optional<Manifest> stored = journalled_manifest(config.out);
  const bool began_with_usual = stored && stored->rating && stored->rating->games == usual;
  if (schedule.games.size() == 1 || began_with_usual) return usual;
  const std::int64_t cycle = 2 * std::ssize(schedule.games);
  return (usual + cycle - 1) / cycle * cycle;
}

RatedRun::Watch within_minutes(double minutes, const Schedule& schedule) {
  return [=, box = TimeBox(minutes * std::chrono::minutes(1)), start = Deadline::Clock::now()](
             const GameOrder& order, const GameRecord& record) mutable {
    if (record.journalled || !schedule.ends_lap(order.number)) return true;
    return box.has_room_for_a_lap(Deadline::Clock::now() - start);
  };
}

std::string speedrunning_opponent_for(const LeagueConfig& config,
                                      std::vector<std::string>& warnings) {
  if (!config.speedrunning_opponent.empty()) return config.speedrunning_opponent;
  for (const std::string_view name : speedrunning_opponents) {
    if (!config.venue.ice.empty() &&
        fs::exists(Installation(config.venue.ice).bot_jar(to_text(name))))
      return concat("jar:", name);
  }
  warnings.push_back(concat("There is no MctsAi.jar, so ",
                            config.year == style_year ? "Style" : "Speedrunning",
                            " is played against its stand-in, sample-mcts."));
  return "sample-mcts";
}

}  // namespace

RatingResult run_match(const RatingConfig& config, const JobControl& control) {
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  const Schedule schedule = schedule_from(
      config, tried_singly(config.agents, config, catalogue, control), catalogue, 1, control);
  RatedRun::Plan plan =
      plan_for(config, "match", schedule, round_robin(2), games_a_pairing(config, schedule, 1));
  plan.needs_folder = false;
  RatedRun run(config, catalogue, std::move(plan), control);
  Table rounds = rounds_table();
  run.play([&](const GameOrder& order, const GameRecord& record) {
    if (rounds.rows.size() < rounds_listed) {
      add_rounds(rounds, order, record);
    } else {
      rounds.note = "Later rounds are left out. --json has them all.";
    }
    return true;
  });
  return run.finish({rounds, run.summary().standings_table()});
}

RatingResult run_ladder(LadderConfig config, const JobControl& control) {
  confine(config, config.agents);
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  auto [agents, left_out] = admit(config.agents, config, catalogue, control, Latecomers::may_join);
  if (agents.empty()) agents.emplace_back("icebreaker");
  if (agents.size() == 1) agents.emplace_back("sample-mcts");
  const std::vector<int> joined = admit_latecomers(agents, config, config.gauntlet);
  const int entrants = static_cast<int>(agents.size());
  Schedule base = schedule_from(config, agents, catalogue, league_characters, control);
  const bool takes_turns = entrants > 2 && !config.gauntlet;
  const bool has_unlike_parts =
      std::ranges::any_of(base.games, [](const GameSpec& game) { return game != game.swapped(); });
  if (takes_turns && has_unlike_parts && !joined.empty() && joined.front() == 2)
    throw InputError("Nobody can join the ladder in ", config.out,
                     ": its two agents never swapped characters and HP, as three or more entrants "
                     "must. Choose another --out.");
  if (takes_turns) base.games = both_ways(base.games);
  const std::int64_t games = games_a_pairing(config, base, default_ladder_games);
  RatedRun::Plan plan =
      plan_for(config, "ladder", std::move(base),
               config.gauntlet ? gauntlet(entrants) : round_robin(entrants), games, joined);
  std::ranges::move(left_out, std::back_inserter(plan.warnings));
  const std::int64_t cycle = 2 * std::ssize(plan.schedule.games);
  if (takes_turns && has_unlike_parts && games % cycle != 0)
    plan.warnings.push_back(
        concat("The agents did not have each character, HP and latency equally often. Give --games "
               "a multiple of ",
               cycle, "."));
  plan.rating = {.games = games, .gauntlet = config.gauntlet, .joined = joined};
  if (games % 2 == 1)
    control.notify(
        "Note: with an odd --games, each pairing's last game is not played again with the sides "
        "swapped.");
  const Schedule schedule = plan.schedule;
  RatedRun run(config, catalogue, std::move(plan), control);
  // A newcomer's first command should not take longer on a slower machine.
  const bool first_look = config.agents.empty() && !config.games;
  run.play(config.minutes || first_look ? within_minutes(config.minutes.value_or(1), schedule)
                                        : RatedRun::Watch());
  const Summary summary = run.summary();
  RatingResult result = run.finish({summary.standings_table(), summary.pairings_table()});
  if (run.games_played() < schedule.size() && !run.is_cut_short()) {
    result.notes.push_back(concat("Time was up after ", run.games_played(), " of ", schedule.size(),
                                  " games. To play the rest, repeat the command with --games ",
                                  games, " --out ", shell_word(run.folder().string()),
                                  config.minutes ? " and no --minutes." : ""));
    if (!joined.empty())
      result.notes.emplace_back("Latecomers play only after the others have finished their games.");
  }
  return result;
}

RatingResult run_league(LeagueConfig config, const JobControl& control) {
  confine(config, config.agents);
  config.venue.real_time = true;
  const StopScope stop(control.stop);
  const bool has_style = config.year == style_year;
  std::vector<std::string> warnings;
  if (has_style) warnings = prepare_for_style(config, control.notify);
  Catalogue catalogue(config.venue, control.notify);
  auto [agents, left_out] = admit(config.agents, config, catalogue, control);
  if (agents.size() < 2)
    throw InputError("A league needs two entrants or more, and has only ", agents.front(), ".");
  agents.push_back(speedrunning_opponent_for(config, warnings));
  if (config.terms.time_mode && !has_style)
    warnings = {"Time mode has no knock-outs, so there is no Speedrunning league."};
  std::ranges::move(left_out, std::back_inserter(warnings));
  Schedule schedule = schedule_from(config, agents, catalogue, league_characters, control);
  const League league(schedule, has_style ? League::Kind::style : League::Kind::speedrunning);
  schedule.games = both_ways(schedule.games);
  RatedRun run(
      config, catalogue,
      RatedRun::Plan{.kind = "league",
                     .schedule = schedule,
                     .games = league.size(),
                     .order = [league](std::int64_t number) { return league.order(number); },
                     .rating = {.has_style_league = has_style},
                     .replays_kept = league.size(),
                     .by_the_rules = true,
                     .warnings = warnings},
      control);
  run.play([&](const GameOrder& order, const GameRecord& record) {
    const std::vector<RoundResult>& rounds = record.result.rounds;
    if (!rounds.empty())
      write_file(run.folder() / "log/point" /
                     concat(log_prefix(!order.game.time_mode), file_stem(order), ".csv"),
                 point_log(rounds));
    return true;
  });
  return run.finish(league.tables(run.standings()), league.json(run.standings()),
                    league.conclusion(run.standings()));
}

}  // namespace icebreaker
