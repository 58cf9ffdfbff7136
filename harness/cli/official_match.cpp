#include "harness/cli/official_match.hpp"

#include <fmt/core.h>

#include "harness/cli/console.hpp"
#include "harness/cli/event.hpp"
#include "harness/games/replay_folder.hpp"
#include "harness/lineup/installation.hpp"
#include "harness/official/server.hpp"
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

ExitCode run_official_match(const EventOptions& options) {
  const Installation installation(options.venue.ice);
  if (options.given_rules) installation.require_engine_for(*options.given_rules);
  Catalogue catalogue(options.venue, tell);
  Schedule schedule = schedule_from(options, options.agents, catalogue, 1);
  for (const Entrant& entrant : schedule.entrants) {
    if (entrant.python)
      throw InputError(entrant.typed,
                       " is a Python bot, which --official cannot seat. Leave that out.");
  }
  schedule.pairings = round_robin(2);
  schedule.openings = Openings::never;  // The server plays none.
  schedule.games_per_pairing = options.games.value_or(1);
  const fs::path folder = options.out.empty() ? new_run_folder("official") : fs::path(options.out);
  const fs::path replays = options.replays.empty() ? folder / "replays" : fs::path(options.replays);
  if (fs::exists(folder / "journal.jsonl"))
    throw InputError(folder.string(), " holds a headless run. Choose another --out.");
  const Venue venue = venue_for(options, folder);
  tell(concat("The server's logs go to ", venue.logs, ", and its replays to ", replays.string(),
              "."));

  Standings standings(2);
  RunWarnings run_warnings;
  Table rounds = rounds_table();
  Table timing{
      "In the server",
      {"game", "agent", "missed frames", "think ms p50/p99", "initialize ms", "server MB"}};
  Json json{{"rounds", Json::array()}, {"timing", Json::array()}};
  for (std::int64_t number = 0; number < schedule.size(); ++number) {
    const GameOrder order = schedule.order(number);
    tell(concat("Game ", number + 1, " of ", schedule.size(),
                ", in real time: ", order.entrants.p1.name(), " against ", order.entrants.p2.name(),
                " with ", order.game.label()));
    keep_characters(replays, order.game, catalogue);
    OfficialGame game = play_in_server(order, venue, catalogue);
    keep_replay(replays, order, game.record);
    run_warnings.add(order, game.record);
    // Said at once, so that a later failure loses nothing.
    for (const RoundResult& round : game.record.result.rounds)
      tell(concat("  HP ", hp_text(round), " after ", round.frames, " frames"));
    standings.add(order, game.record);
    add_rounds(rounds, order, game.record);
    for (std::size_t round = 0; round < game.record.result.rounds.size(); ++round)
      json["rounds"].push_back(round_json(order, game.record, round));
    add_timing(timing, json["timing"], order, game);
  }

  const Summary summary(standings, schedule.entrants, schedule.games);
  std::vector<std::string> warnings;
  for (const auto& more : {entrant_warnings(schedule), unplayed_characters(schedule, options),
                           run_warnings.warnings(folder / "logs"), summary.repeat_warnings()})
    warnings.insert(warnings.end(), more.begin(), more.end());
  if (options.json) {
    json.update(Json{{"game", settings_of(schedule.games)},
                     {"standings", summary.standings_json()},
                     {"pairings", summary.pairings_json()},
                     {"faults", summary.faults_json()},
                     {"warnings", warnings}});
    print(json_text(json) + "\n");
  } else {
    Table pairings = summary.pairings_table();
    pairings.note =
        "Speedrun s is the mean time to win, with 70 s for a round without a knock-out.";
    print_tables({rounds, pairings, summary.styles_table(), timing, terms_table(options.terms),
                  summary.faults_table(), warnings_table(warnings)});
  }
  return standings.any_scored() ? ExitCode::success : ExitCode::failed_check;
}

}  // namespace icebreaker
