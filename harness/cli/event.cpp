#include "harness/cli/event.hpp"

#include "harness/cli/console.hpp"
#include "harness/games/worker.hpp"
#include "harness/official/installation.hpp"
#include "harness/report/pages.hpp"
#include "simulator/character_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// A report lists this many games, and holds this many to watch, at about 100 kB each.
constexpr std::int64_t games_listed = 400;
constexpr std::size_t games_embedded = 24;

}  // namespace

Event::Event(const Options& options, Catalogue& catalogue, Plan plan)
    : options_(options),
      catalogue_(catalogue),
      plan_(std::move(plan)),
      folder_(!options.out.empty() ? fs::path(options.out)
              : plan_.needs_folder ? new_run_folder(plan_.kind)
                                   : scratch_.emplace().path()),
      replays_(options.replays.empty() ? folder_ / "replays" : fs::path(options.replays)),
      venue_(venue_for(options, folder_)),
      journal_(folder_ / "journal.jsonl", settings()),
      standings_(static_cast<int>(plan_.schedule.entrants.size())) {
  if (!options.replays.empty()) make_folder(replays_);
  if (!options.rebalance_seed || !order(0).keep_replay) return;
  // Without these, the replays could not be verified or viewed.
  for (const std::string& name : plan_.schedule.characters) {
    write_character(
        replays_ / "characters",
        matchup_for({.character = name, .rebalance_seed = options.rebalance_seed}, catalogue)
            .characters.p1);
  }
}

Json Event::settings() const {
  const Schedule& schedule = plan_.schedule;
  constexpr std::array opening_names{"auto", "always", "never"};
  Json json{{"command", plan_.kind},
            {"agents", Json::array()},
            {"characters", schedule.characters},
            {"games", plan_.games},
            {"seed", schedule.seed},
            {"rebalance", schedule.rebalance_seed ? Json(*schedule.rebalance_seed) : Json()},
            {"openings", opening_names[static_cast<int>(schedule.openings)]},
            {"strict", options_.venue.strict},
            {"patience", options_.venue.patience_ms / 1000.0}};
  json.update(plan_.settings);
  for (const Entrant& entrant : schedule.entrants) json["agents"].push_back(entrant.typed);
  json.update(contents_json(schedule, options_.venue, catalogue_));
  return json;
}

GameOrder Event::order(std::int64_t number) const {
  GameOrder order = plan_.order(number);
  order.keep_replay = !options_.replays.empty() || (!scratch_ && number < plan_.replays_kept);
  return order;
}

void Event::play(const Watch& watch) {
  const Entrant& first = plan_.schedule.entrants.front();
  if (!scratch_) tell_how_to_resume("The journal is", folder_, options_);
  Progress progress(plan_.games);
  const auto take = [&](const GameOrder& game, const GameRecord& record) {
    standings_.add(game, record);
    if (const auto& fault = record.result.fault) {
      const Standings::Trouble& trouble = standings_.trouble(game.places[fault->side]);
      progress.clear();
      if (trouble.unscored + trouble.forfeited == 1)
        tell(concat("Game ", game.number + 1, ": ", fault_text(game, record)));
    }
    if (progress.due()) {
      const Score score = standings_.score(0);
      progress.show(game.number + 1,
                    concat(first.typed, " has won ", score.won, " of ", score.rounds(), " rounds"));
    }
    return !watch || watch(game, record);
  };
  played_ = run_games(
      {plan_.games, [this](std::int64_t number) { return order(number); }, take, replays_},
      journal_, venue_, crew_for(options_));
}

// They are all in the journal by now, so nothing is played.
void Event::for_each_game(std::int64_t count,
                          const std::function<void(const GameOrder&, const GameRecord&)>& visit) {
  const auto take = [&](const GameOrder& game, const GameRecord& record) {
    visit(game, record);
    return game.number + 1 < count;
  };
  run_games({count, [this](std::int64_t number) { return order(number); }, take, replays_},
            journal_, venue_, {});
}

ExitCode Event::finish(std::vector<Table> tables, Json json) {
  const Summary all = summary();
  tables.push_back(all.faults_table());
  if (options_.json) {
    json.update(Json{{"standings", all.standings_json()},
                     {"pairings", all.pairings_json()},
                     {"faults", all.faults_json()},
                     {"timing", all.timing_json()}});
    print_json(json);
  } else {
    print_tables(tables);
  }
  if (!scratch_) write_report(std::move(tables));
  return standings_.any_scored() ? ExitCode::success : ExitCode::failed_check;
}

// The rounds go out one at a time, since there may be millions.
void Event::print_json(const Json& json) {
  std::string opening = json_text(json);
  opening.pop_back();
  print(opening + ",\"rounds\":[");
  const char* separator = "\n";
  for_each_game(played_, [&](const GameOrder& game, const GameRecord& record) {
    for (std::size_t round = 0; round < record.result.rounds.size(); ++round) {
      print(std::exchange(separator, ",\n") + json_text(round_json(game, record, round)));
    }
  });
  print("\n]}\n");
}

void Event::write_report(std::vector<Table> tables) {
  const Summary all = summary();
  for (Table table : {all.standings_table(), all.cross_table(), all.pairings_table()}) {
    if (std::ranges::find(tables, table.title, &Table::title) == tables.end())
      tables.push_back(std::move(table));
  }
  Report report{"Icebreaker " + plan_.kind, options_.command_line, std::move(tables),
                all.standings_json(),       Json::array(),         played_};
  std::size_t embedded = 0;
  for_each_game(
      std::min(played_, games_listed), [&](const GameOrder& game, const GameRecord& record) {
        Json entry{{"number", game.number + 1},    {"p1", game.entrants.p1.typed},
                   {"p2", game.entrants.p2.typed}, {"character", game.character},
                   {"rounds", Json::array()},      {"fault", fault_text(game, record)}};
        for (const RoundResult& round : record.result.rounds)
          entry["rounds"].push_back({round.hp.p1, round.hp.p2, round.frames});
        const fs::path file = replays_ / (file_stem(game) + ".dat");
        if (game.keep_replay && fs::exists(file)) {
          entry["file"] = fs::proximate(file, folder_).string();
          if (embedded++ < games_embedded) {
            entry["fight"] = fight_json({file, parse_replay(read_file(file, max_replay_bytes)),
                                         matchup_for(game, catalogue_)},
                                        {game.entrants.p1.typed, game.entrants.p2.typed});
          }
        }
        report.games.push_back(std::move(entry));
      });
  write_file(folder_ / "report.html", report_page(report));
  tell("The report is " + (folder_ / "report.html").string());
}

}  // namespace icebreaker
