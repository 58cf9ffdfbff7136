#include "harness/jobs/official/official_match.hpp"

#include <fmt/core.h>

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/ladder/rated_run.hpp"
#include "harness/jobs/ladder/senses.hpp"
#include "harness/jobs/official/server.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/replay_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

void add_timing(Table& table, Json& json, const GameOrder& order, const OfficialGame& game) {
  for (const Side side : both_sides) {
    const std::optional<BridgeTiming>& timing = game.timing[side];
    if (!timing) continue;
    const std::string& agent = order.entrants[side].name();
    const std::int64_t megabytes = game.server_peak_bytes / 1'000'000;
    table.rows.push_back(
        {to_text(order.number + 1), agent,
         concat(timing->missed_frames, " of ", timing->missed_frames + timing->decisions),
         fmt::format("{:.2f}/{:.2f}", timing->p50_ms, timing->p99_ms),
         fmt::format("{:.0f}", timing->initialize_ms), to_text(megabytes)});
    json.push_back({{"game", order.number + 1},
                    {"agent", agent},
                    {"missed_frames", timing->missed_frames},
                    {"decisions", timing->decisions},
                    {"p50_ms", timing->p50_ms},
                    {"p99_ms", timing->p99_ms},
                    {"initialize_ms", timing->initialize_ms},
                    {"server_peak_mb", megabytes}});
  }
}

}  // namespace

RatingResult run_official_match(const RatingConfig& config, const JobControl& control) {
  const MediaSettings& media = config.venue.media;
  if (!config.blind.empty() || !media.sounds.empty() || !media.generator.empty())
    throw InputError("--official cannot be used with --blind, --sounds or --generator.");
  const Installation installation(config.venue.ice);
  if (config.given_rules) installation.require_engine_for(*config.given_rules);
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  Schedule schedule = schedule_from(config, config.agents, catalogue, 1, control);
  for (const Entrant& entrant : schedule.entrants) {
    if (plays_by_sound(entrant))
      throw InputError("--official makes no sound for ", entrant.name(),
                       " to play by. Put it into the game with 'icebreaker package', or join a 7.x "
                       "server with 'icebreaker connect'.");
    if (entrant.as<PythonBot>() != nullptr || entrant.as<LiveBot>() != nullptr)
      throw InputError(entrant.name(),
                       " is a Python bot, which --official cannot seat. Leave that out.");
  }
  schedule.pairings = round_robin(2);
  schedule.openings = Openings::never;  // The server plays none.
  schedule.games_per_pairing = config.games.value_or(1);
  const fs::path folder = run_folder(config, "official");
  const fs::path replays = config.replays.empty() ? folder / "replays" : fs::path(config.replays);
  if (fs::exists(folder / "journal.jsonl"))
    throw InputError(folder.string(), " holds a headless run. Choose another --out.");
  const Venue venue = venue_for(config, folder);
  control.notify(concat("The server's logs go to ", venue.logs, ", and its replays to ",
                        replays.string(), "."));

  Standings standings(2);
  RunWarnings run_warnings;
  Table rounds = rounds_table();
  Table timing{
      "In the server",
      {"game", "agent", "missed frames", "think ms p50/p99", "initialize ms", "server MB"}};
  Json json{{"timing", Json::array()}};
  std::vector<Json> played;
  for (std::int64_t number = 0; number < schedule.size(); ++number) {
    const GameOrder order = schedule.order(number);
    control.notify(concat("Game ", number + 1, " of ", schedule.size(),
                          ", in real time: ", order.entrants.p1.name(), " against ",
                          order.entrants.p2.name(), " with ", order.game.label()));
    keep_characters(replays, order.game, catalogue);
    OfficialGame game = play_in_server(order, venue, catalogue);
    keep_replay(replays, order, game.record);
    run_warnings.add(order, game.record);
    // Said at once, so that a later failure loses nothing.
    for (const RoundResult& round : game.record.result.rounds)
      control.notify(concat("  HP ", hp_text(round), " after ", round.frames, " frames"));
    standings.add(order, game.record);
    add_rounds(rounds, order, game.record);
    for (std::size_t round = 0; round < game.record.result.rounds.size(); ++round)
      played.push_back(round_json(order, game.record, round));
    add_timing(timing, json["timing"], order, game);
  }

  const Summary summary(standings, schedule.entrants, schedule.games);
  std::vector<std::string> warnings;
  for (const auto& more :
       {entrant_warnings(schedule.entrants), unplayed_characters(schedule, config),
        run_warnings.warnings(folder / "logs"), summary.repeat_warnings()})
    warnings.insert(warnings.end(), more.begin(), more.end());

  json.update(Json{{"game", settings_of(schedule.games)},
                   {"standings", summary.standings_json()},
                   {"pairings", summary.pairings_json()},
                   {"faults", summary.faults_json()},
                   {"warnings", warnings}});

  Table pairings = summary.pairings_table();
  pairings.note = "Speedrun s is the mean time to win, with 70 s for a round without a knock-out.";
  return {.tables = {rounds, pairings, summary.styles_table(), timing, terms_table(config.terms),
                     summary.faults_table(), warnings_table(warnings)},
          .json = json,
          .for_each_round =
              [played](const auto& visit) {
                for (const Json& round : played) visit(json_text(round));
              },
          .is_complete = standings.any_scored()};
}

}  // namespace icebreaker
