#include "harness/jobs/ladder/rated_run.hpp"

#include <boost/algorithm/string/join.hpp>

#include "harness/jobs/ladder/conclusion.hpp"
#include "harness/jobs/ladder/senses.hpp"
#include "harness/runs/report/pages.hpp"
#include "harness/runs/runner/replay_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::int64_t games_listed = 400;  // In a report.

// Before anything is written, so that a refusal leaves no journal behind.
RatedRun::Plan checked(RatedRun::Plan plan, const RatingConfig& config, const JobControl& control) {
  if (!config.out.empty()) require_room_for_page(fs::path(config.out) / "report.html");
  std::ranges::move(lineup_warnings(plan.schedule.entrants, config, control),
                    std::back_inserter(plan.warnings));
  std::ranges::move(check_media(plan.schedule, config.venue), std::back_inserter(plan.warnings));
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
  const Notability ending(record.result);
  Json entry{{"number", game.number + 1},
             {"names", Json::array({labels[game.places.p1], labels[game.places.p2]})},
             {"labels", Json::array({game.game.label(), game.game.swapped().label()})},
             {"rounds", Json::array()},
             {"forfeited_rounds", record.forfeited() ? record.result.forfeited_rounds : 0},
             {"fault", fault_text(game, record)}};
  for (const RoundResult& round : record.result.rounds)
    entry["rounds"].push_back({round.hp.p1, round.hp.p2, round.frames});
  for (const Notability::Kind kind : {Notability::worst_for_p1, Notability::worst_for_p2})
    entry["severities"].push_back(ending.severities[kind].value_or(Notability::Severity{}));
  return entry;
}

}  // namespace

RatedRun::Plan plan_for(const RatingConfig& config, std::string kind, Schedule schedule,
                        std::vector<Pairing> pairings, std::int64_t games_per_pairing,
                        const std::vector<int>& joined) {
  schedule.openings = config.openings;
  schedule.pairings = std::move(pairings);
  schedule.games_per_pairing = games_per_pairing;
  schedule.put_latecomers_last(joined);
  return {.kind = std::move(kind),
          .schedule = schedule,
          .games = schedule.size(),
          .order = [schedule](std::int64_t number) { return schedule.order(number); },
          .warnings = unplayed_characters(schedule, config)};
}

Schedule schedule_from(const RatingConfig& config, const std::vector<std::string>& agents,
                       Catalogue& catalogue, std::size_t default_characters,
                       const JobControl& control) {
  Schedule schedule{.entrants = find_entrants(agents, config.venue,
                                              manifest_of_another_build(config.out), control),
                    .games = games_from(config, catalogue, default_characters),
                    .seed = config.seed};
  make_blind(config.blind, schedule.entrants);
  return schedule;
}

std::vector<std::string> unplayed_characters(const Schedule& schedule, const RunConfig& config) {
  const auto pairs = static_cast<std::size_t>((schedule.games_per_pairing + 1) / 2);
  const bool were_named = !config.characters.empty() || !config.versus.empty() ||
                          config.terms.hp.p1 != config.terms.hp.p2;
  if (!were_named || pairs >= schedule.games.size()) return {};
  std::vector<std::string> unplayed;
  for (const GameSpec& game : std::span(schedule.games).subspan(pairs)) {
    unplayed.push_back(game.hp.p1 == game.hp.p2
                           ? game.label()
                           : concat(game.label(), " at ", game.hp.p1, " HP to ", game.hp.p2));
  }
  return {concat("No game was played with ", boost::join(unplayed, " or "),
                 ". Each character gets a pair of games in turn, so give --games ",
                 2 * schedule.games.size(), " or more.")};
}

RatedRun::RatedRun(const RatingConfig& config, Catalogue catalogue, Plan plan, JobControl control)
    : config_(config),
      control_(std::move(control)),
      catalogue_(std::move(catalogue)),
      plan_(checked(std::move(plan), config, control_)),
      folder_(!plan_.folder.empty() ? plan_.folder
              : !config.out.empty() ? fs::path(config.out)
              : plan_.needs_folder  ? new_run_folder(plan_.kind)
                                    : scratch_.emplace().path()),
      venue_(venue_for(config, folder_)),
      replays_(folder_, config.replays, venue_, catalogue_, highlights_for(plan_.schedule)),
      journal_(folder_, manifest()),
      standings_(static_cast<int>(plan_.schedule.entrants.size()), plan_.by_the_rules) {
  if (!order(0).keep_replay) return;
  for (const GameSpec& game : plan_.schedule.games)
    keep_characters(replays_.folder(), game, catalogue_);
}

Manifest RatedRun::manifest() {
  const Schedule& schedule = plan_.schedule;
  Manifest manifest =
      manifest_for(plan_.kind, schedule.seed, schedule.entrants, schedule.games, catalogue_);
  Manifest::Rating& rating = manifest.rating.emplace(plan_.rating);
  if (rating.games == 0) rating.games = plan_.games;
  rating.openings = opening_names[static_cast<int>(schedule.openings)];
  rating.strict = config_.venue.strict;
  rating.patience = config_.venue.patience_ms / 1000.0;
  describe_senses(schedule, venue_, rating);
  return manifest;
}

GameOrder RatedRun::order(std::int64_t number) const {
  GameOrder order = plan_.order(number);
  if (!plan_.by_the_rules) plan_.schedule.vary(order, standings_.repeats(order));
  order.keep_replay = !config_.replays.empty() || (!scratch_ && number < plan_.replays_kept);
  order.keep_statistics = !scratch_ || config_.json;
  if (!scratch_ && !order.keep_replay) order.highlight_bars = replays_.highlights().bars_for(order);
  return order;
}

void RatedRun::play(const Watch& watch) {
  const Entrant& first = plan_.schedule.entrants.front();
  if (!scratch_) {
    control_.notify(how_to_resume("The journal is", folder_, config_));
    // Now as well, while there is time to stop.
    for (const std::string& warning : plan_.warnings) control_.warn(warning);
  }
  const auto status = [&] {
    const Score score = standings_.score(0);
    return concat(first.name(), " has won ", score.won, " of ", score.rounds(), " rounds");
  };
  const auto take = [&](const GameOrder& game, const GameRecord& record) {
    standings_.add(game, record);
    run_warnings_.add(game, record);
    for (std::size_t round = 0; rounds_ && round < record.result.rounds.size(); ++round)
      rounds_->add(json_text(round_json(game, record, round)));
    has_played_a_frame_ = has_played_a_frame_ || !record.result.fault ||
                          (record.forfeited() && record.result.digest != 0);
    if (!scratch_ || game.keep_replay) replays_.add(game, record);
    if (const auto& fault = record.result.fault) {
      const Standings::Trouble& trouble = standings_.trouble(game.places[fault->side]);
      if (trouble.unscored + trouble.forfeited == 1)
        control_.notify(concat("Game ", game.number + 1, ": ", fault_text(game, record)));
    }
    if (!record.journalled && standings_.any_scored())
      control_.on_progress({"Game", game.number + 1, plan_.games, status});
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
                       journal_, venue_, workers_for(config_));
}

void RatedRun::for_each_game(
    std::int64_t count, const std::function<void(const GameOrder&, const GameRecord&)>& visit) {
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

RatingResult RatedRun::finish(std::vector<Table> tables, Json json, std::string conclusion) {
  const Summary all = summary();
  Json games = scratch_ ? Json() : games_json(all);
  const std::vector<std::string> warnings = gather_warnings();
  tables.push_back(all.styles_table());
  tables.push_back(terms_table(config_.terms));
  tables.push_back(senses_table(plan_.schedule, config_.venue.media));
  if (config_.json) {
    json.update(Json{{"game", settings_of(plan_.schedule.games)},
                     {"standings", all.standings_json()},
                     {"pairings", all.pairings_json()},
                     {"statistics", all.statistics_json()},
                     {"faults", all.faults_json()},
                     {"warnings", warnings},
                     {"timing", all.timing_json()}});
  }
  RatingResult result{
      .tables = tables,
      .json = std::move(json),
      .is_complete = standings_.any_scored() && has_played_a_frame_ && !is_cut_short()};
  result.tables.insert(result.tables.end(), {all.faults_table(), warnings_table(warnings)});
  result.for_each_round = [rounds = rounds_](const auto& visit) {
    if (rounds) rounds->for_each(visit);
  };
  if (!scratch_) {
    if (conclusion.empty())
      conclusion = difference_text(standings_, all.labels(), all.ranking()[0], all.ranking()[1]);
    write_report(all, std::move(tables), std::move(games), {std::move(conclusion), warnings});
    result.folder = fs::absolute(folder_);
    result.notes.push_back("The report is " + (folder_ / "report.html").string());
  }
  if (is_cut_short()) {
    result.notes.push_back(
        concat("The run in ", folder_.string(), " cannot go on. ", outcome_.changes.front(),
               " Finish it with the build that began it, or choose another --out."));
  }
  return result;
}

std::vector<std::string> RatedRun::gather_warnings() {
  std::vector<std::string> all = plan_.warnings;
  for (const std::string& change : outcome_.changes)
    all.push_back("These results are from before an upgrade. " + change);
  for (const auto& more :
       {run_warnings_.warnings(lasting_logs()), summary().repeat_warnings(), replays_.warnings()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

// A match that keeps nothing else keeps the logs that explain its trouble, and what its bots wrote.
fs::path RatedRun::lasting_logs() const {
  fs::path logs = folder_ / "logs";
  const bool keeps_logs = run_warnings_.need_logs() && fs::exists(logs);
  const bool keeps_files = fs::exists(folder_ / "written");
  if (!scratch_ || (!keeps_logs && !keeps_files)) return logs;
  try {
    const fs::path kept = new_run_folder(plan_.kind);
    if (fs::exists(logs)) fs::copy(logs, kept / "logs");
    if (keeps_logs) control_.notify("The logs are kept in " + (kept / "logs").string());
    if (keeps_files) {
      fs::copy(folder_ / "written", kept / "written", fs::copy_options::recursive);
      control_.notify("What the bots wrote is kept in " + (kept / "written").string());
    }
    return kept / "logs";
  } catch (const std::runtime_error& error) {
    control_.warn(
        concat("The logs could not be kept: ", error.what(), " Give --out to keep them."));
    return "logs";
  }
}

// The highlights can all be watched, and so can enough of the first games to make up the usual
// number.
Json RatedRun::games_json(const Summary& all) {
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

void RatedRun::write_report(const Summary& all, std::vector<Table> tables, Json games,
                            Headline headline) {
  tables.insert(tables.begin(), all.faults_table());
  RunReport report{
      "Icebreaker " + plan_.kind, config_.command_line, std::move(tables), all.statistics_tables(),
      all.standings_json(),       std::move(games),     games_played()};
  report.headline = std::move(headline);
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
}

}  // namespace icebreaker
