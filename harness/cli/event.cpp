#include "harness/cli/event.hpp"

#include "harness/cli/console.hpp"
#include "harness/games/replay_folder.hpp"
#include "harness/report/pages.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::int64_t games_listed = 400;  // In a report.

// Before anything is written, so that a refusal leaves no journal behind.
Event::Plan checked(Event::Plan plan, const EventOptions& options) {
  if (!options.out.empty()) require_room_for_page(fs::path(options.out) / "report.html");
  std::ranges::move(lineup_warnings(plan.schedule, options), std::back_inserter(plan.warnings));
  return plan;
}

// A league's schedule lists no pairings, and is a round robin.
Highlights highlights_for(const Schedule& schedule) {
  const int entrants = static_cast<int>(schedule.entrants.size());
  return {entrants,
          std::ssize(schedule.pairings.empty() ? round_robin(entrants) : schedule.pairings),
          std::ssize(schedule.games)};
}

Json game_entry(const GameOrder& game, const GameRecord& record,
                const std::vector<std::string>& labels) {
  const Ending ending(record.result);
  Json entry{{"number", game.number + 1},
             {"names", Json::array({labels[game.places.p1], labels[game.places.p2]})},
             {"labels", Json::array({game.game.label(), game.game.swapped().label()})},
             {"rounds", Json::array()},
             {"forfeited_rounds", record.forfeited() ? record.result.forfeited_rounds : 0},
             {"fault", fault_text(game, record)}};
  for (const RoundResult& round : record.result.rounds)
    entry["rounds"].push_back({round.hp.p1, round.hp.p2, round.frames});
  for (const Ending::Kind kind : {Ending::worst_for_p1, Ending::worst_for_p2})
    entry["severities"].push_back(ending.severities[kind].value_or(Ending::Severity{}));
  return entry;
}

}  // namespace

Event::Plan plan_for(const EventOptions& options, std::string kind, Schedule schedule,
                     std::vector<Pairing> pairings, std::int64_t games_per_pairing,
                     const std::vector<int>& joined) {
  schedule.openings = options.openings;
  schedule.pairings = std::move(pairings);
  schedule.games_per_pairing = games_per_pairing;
  schedule.put_latecomers_last(joined);
  return {.kind = std::move(kind),
          .schedule = schedule,
          .games = schedule.size(),
          .order = [schedule](std::int64_t number) { return schedule.order(number); },
          .warnings = unplayed_characters(schedule, options)};
}

Event::Event(const EventOptions& options, Catalogue& catalogue, Plan plan)
    : options_(options),
      catalogue_(catalogue),
      plan_(checked(std::move(plan), options)),
      folder_(!plan_.folder.empty()  ? plan_.folder
              : !options.out.empty() ? fs::path(options.out)
              : plan_.needs_folder   ? new_run_folder(plan_.kind)
                                     : scratch_.emplace().path()),
      venue_(venue_for(options, folder_)),
      replays_(folder_, options.replays, venue_, catalogue, highlights_for(plan_.schedule)),
      journal_(folder_ / "journal.jsonl", settings()),
      standings_(static_cast<int>(plan_.schedule.entrants.size()), plan_.by_the_rules) {
  if (!order(0).keep_replay) return;
  for (const GameSpec& game : plan_.schedule.games)
    keep_characters(replays_.folder(), game, catalogue);
}

Json Event::settings() const {
  const Schedule& schedule = plan_.schedule;
  constexpr std::array opening_names{"auto", "always", "never"};
  Json json{{"command", plan_.kind},
            {"agents", Json::array()},
            {"games", plan_.games},
            {"seed", schedule.seed},
            {"rebalance", spec_json(options_.terms)["rebalance"]},
            {"openings", opening_names[static_cast<int>(schedule.openings)]},
            {"strict", options_.venue.strict},
            {"patience", options_.venue.patience_ms / 1000.0}};
  json.update(plan_.settings);
  for (const Entrant& entrant : schedule.entrants) json["agents"].push_back(entrant.typed);
  json.update(contents_json(schedule, catalogue_));
  return json;
}

GameOrder Event::order(std::int64_t number) const {
  GameOrder order = plan_.order(number);
  if (!plan_.by_the_rules) plan_.schedule.vary(order, standings_.repeats(order));
  order.keep_replay = !options_.replays.empty() || (!scratch_ && number < plan_.replays_kept);
  order.keep_statistics = !scratch_ || options_.json;
  if (!scratch_ && !order.keep_replay) order.highlight_bars = replays_.highlights().bars_for(order);
  return order;
}

void Event::play(const Watch& watch) {
  const Entrant& first = plan_.schedule.entrants.front();
  if (!scratch_) tell_how_to_resume("The journal is", folder_, options_);
  // Now as well, while there is time to stop.
  if (!scratch_) std::ranges::for_each(plan_.warnings, warn);
  Progress progress(plan_.games);
  const auto take = [&](const GameOrder& game, const GameRecord& record) {
    standings_.add(game, record);
    run_warnings_.add(game, record);
    has_played_a_frame_ = has_played_a_frame_ || !record.result.fault ||
                          (record.forfeited() && record.result.digest != 0);
    if (!scratch_ || game.keep_replay) replays_.add(game, record);
    if (const auto& fault = record.result.fault) {
      const Standings::Trouble& trouble = standings_.trouble(game.places[fault->side]);
      progress.clear();
      if (trouble.unscored + trouble.forfeited == 1)
        tell(concat("Game ", game.number + 1, ": ", fault_text(game, record)));
    }
    if (progress.due()) {
      const Score score = standings_.score(0);
      progress.show(game.number + 1, concat(first.name(), " has won ", score.won, " of ",
                                            score.rounds(), " rounds"));
    }
    return !watch || watch(game, record);
  };
  const auto needs = [this](std::int64_t number) {
    return plan_.by_the_rules ? 0 : plan_.schedule.games_needed(number);
  };
  const auto skip = [&](const GameOrder& game) {
    standings_.skip(game);
    if (watch) watch(game, {.number = game.number, .journalled = true});
  };
  outcome_ = run_games({plan_.games, [this](std::int64_t number) { return order(number); }, take,
                        replays_.folder(), needs, replays_.highlights_folder(), skip},
                       journal_, venue_, crew_for(options_));
}

void Event::for_each_game(std::int64_t count,
                          const std::function<void(const GameOrder&, const GameRecord&)>& visit) {
  const auto take = [&](const GameOrder& game, const GameRecord& record) {
    visit(game, record);
    return game.number + 1 < count;
  };
  read_games({.games = count,
              .order = [this](std::int64_t number) { return order(number); },
              .take = take,
              .skip = [](const GameOrder& /*game*/) {}},
             journal_);
}

ExitCode Event::finish(std::vector<Table> tables, Json json) {
  const Summary all = summary();
  Json games = scratch_ ? Json() : games_json(all);
  const std::vector<std::string> warnings = gather_warnings();
  tables.push_back(all.styles_table());
  tables.push_back(terms_table(options_.terms));
  tables.push_back(all.faults_table());
  tables.push_back(warnings_table(warnings));
  if (options_.json) {
    json.update(Json{{"game", settings_of(plan_.schedule.games)},
                     {"standings", all.standings_json()},
                     {"pairings", all.pairings_json()},
                     {"statistics", all.statistics_json()},
                     {"faults", all.faults_json()},
                     {"warnings", warnings},
                     {"timing", all.timing_json()}});
    print_json(json);
  } else {
    print_tables(tables);
  }
  if (!scratch_) write_report(all, std::move(tables), std::move(games));
  if (is_cut_short()) {
    tell(concat("The run in ", folder_.string(), " cannot go on. ", outcome_.changes.front(),
                " Finish it with the build that began it, or choose another --out."));
  }
  return standings_.any_scored() && has_played_a_frame_ && !is_cut_short() ? ExitCode::success
                                                                           : ExitCode::failed_check;
}

std::vector<std::string> Event::gather_warnings() {
  std::vector<std::string> all = plan_.warnings;
  for (const std::string& change : outcome_.changes)
    all.push_back("These results are from before an upgrade. " + change);
  for (const auto& more :
       {run_warnings_.warnings(lasting_logs()), summary().repeat_warnings(), replays_.warnings()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

// A match that keeps nothing else keeps the logs that explain its trouble, and what its bots wrote.
fs::path Event::lasting_logs() const {
  fs::path logs = folder_ / "logs";
  const bool keeps_logs = run_warnings_.need_logs() && fs::exists(logs);
  const bool keeps_files = fs::exists(folder_ / "written");
  if (!scratch_ || (!keeps_logs && !keeps_files)) return logs;
  try {
    const fs::path kept = new_run_folder(plan_.kind);
    if (fs::exists(logs)) fs::copy(logs, kept / "logs");
    if (keeps_logs) tell("The logs are kept in " + (kept / "logs").string());
    if (keeps_files) {
      fs::copy(folder_ / "written", kept / "written", fs::copy_options::recursive);
      tell("What the bots wrote is kept in " + (kept / "written").string());
    }
    return kept / "logs";
  } catch (const std::runtime_error& error) {
    warn(concat("The logs could not be kept: ", error.what(), " Give --out to keep them."));
    return "logs";
  }
}

// The rounds go out one at a time, since there may be millions.
void Event::print_json(const Json& json) {
  std::string opening = json_text(json);
  opening.pop_back();
  print(opening + ",\"rounds\":[");
  const char* separator = "\n";
  for_each_game(outcome_.games, [&](const GameOrder& game, const GameRecord& record) {
    for (std::size_t round = 0; round < record.result.rounds.size(); ++round) {
      print(std::exchange(separator, ",\n") + json_text(round_json(game, record, round)));
    }
  });
  print("\n]}\n");
}

// The highlights can all be watched, and so can enough of the first games to make up the usual
// number.
Json Event::games_json(const Summary& all) {
  std::map<std::int64_t, Json> entries;
  int shown = 0;
  const auto list = [&](const GameOrder& game, const GameRecord& record, bool show) {
    Json& entry = entries[game.number] = game_entry(game, record, all.labels());
    replays_.describe(game, record, show, entry);
    shown += entry.contains("fight") ? 1 : 0;
  };
  for (const auto& [number, game] : replays_.highlights().games())
    list(game.order, game.record, true);
  for_each_game(std::min(outcome_.games, games_listed),
                [&](const GameOrder& game, const GameRecord& record) {
                  if (!entries.contains(game.number)) list(game, record, shown < usual_games_shown);
                });
  Json games = Json::array();
  for (auto& [number, entry] : entries) games.push_back(std::move(entry));
  return games;
}

void Event::write_report(const Summary& all, std::vector<Table> tables, Json games) {
  Report report{
      "Icebreaker " + plan_.kind, options_.command_line, std::move(tables), all.statistics_tables(),
      all.standings_json(),       std::move(games),      games_played()};
  const auto is_in_report = [&](const Table& table) {
    return std::ranges::find(report.tables, table.title, &Table::title) != report.tables.end();
  };
  for (Table table : {all.standings_table(), all.cross_table(), all.pairings_table()}) {
    if (!is_in_report(table)) report.tables.push_back(std::move(table));
  }
  std::erase_if(report.statistics, is_in_report);
  for (const int entrant : all.ranking())
    report.agents.push_back(
        {all.labels()[entrant], all.pairings_table(entrant), all.moves_tables(entrant)});
  write_file(folder_ / "report.html", report_page(report));
  tell("The report is " + (folder_ / "report.html").string());
}

}  // namespace icebreaker
