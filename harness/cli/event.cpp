#include "harness/cli/event.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <boost/crc.hpp>
#include <ctime>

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

std::string fingerprint(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return fmt::format("{:08x}", crc.checksum());
}

// Those that we may use, which in a container or under Slurm is fewer than the machine has.
int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

Schedule schedule_from(const Options& options, const std::vector<std::string>& agents,
                       Catalogue& catalogue, std::size_t default_characters) {
  Schedule schedule{
      .seed = options.seed, .rebalance_seed = options.rebalance_seed, .openings = options.openings};
  for (const std::string& agent : agents)
    schedule.entrants.push_back(find_entrant(agent, options.venue));
  std::vector<std::string> names = options.characters;
  if (names.empty()) {
    names = catalogue.league_characters();
    names.resize(std::min(names.size(), default_characters));
  }
  for (const std::string& typed : names) {
    const std::string& name = catalogue.load(typed).name;
    if (std::ranges::find(schedule.characters, name) == schedule.characters.end())
      schedule.characters.push_back(name);
  }
  return schedule;
}

fs::path new_run_folder(const std::string& kind) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> stamp{};
  static_cast<void>(
      std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S", std::localtime(&now)));
  const std::string name = concat("runs/", kind, "-", stamp.data());
  make_folder("runs");
  fs::path folder = name;
  for (int number = 2; !fs::create_directory(folder); ++number) folder = concat(name, "-", number);
  return folder;
}

Event::Event(const Options& options, Catalogue& catalogue, Plan plan)
    : options_(options),
      catalogue_(catalogue),
      plan_(std::move(plan)),
      folder_(!options.out.empty() ? fs::path(options.out)
              : plan_.needs_folder ? new_run_folder(plan_.kind)
                                   : scratch_.emplace().path()),
      replays_(options.replays.empty() ? folder_ / "replays" : fs::path(options.replays)),
      venue_(options.venue),
      journal_(folder_ / "journal.jsonl", settings()),
      standings_(static_cast<int>(plan_.schedule.entrants.size())) {
  venue_.logs = fs::absolute(folder_ / "logs");
  // Other ranks may have other working folders.
  for (std::string* path : {&venue_.ice, &venue_.characters}) {
    if (!path->empty()) *path = fs::absolute(*path);
  }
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
  // A profile, a jar or a character can change while its name stays.
  constexpr std::size_t largest_jar = 1 << 30;
  for (const Entrant& entrant : schedule.entrants) {
    json["agents"].push_back(entrant.typed);
    json["contents of " + entrant.typed] =
        entrant.is_jar()
            ? Json(fingerprint(
                  read_file(Installation(options_.venue.ice).bot_jar(entrant.shown_name),
                            largest_jar)
                      .text))
            : Json{{"agent", entrant.agent.name}, {"parameters", entrant.agent.values}};
  }
  for (const std::string& name : schedule.characters) {
    const Character& character = catalogue_.load(name);
    json["data of " + name] = fingerprint(settings_text(character) + motions_text(character));
  }
  return json;
}

Crew Event::crew() const {
  // In real time, both agents of a game think at once.
  const int cores_per_game = options_.venue.strict ? 2 : 1;
  return {
      options_.jobs.value_or(options_.ranks > 1 ? 1 : std::max(1, usable_cores() / cores_per_game)),
      options_.ranks};
}

GameOrder Event::order(std::int64_t number) const {
  GameOrder order = plan_.order(number);
  order.keep_replay = !options_.replays.empty() || (!scratch_ && number < plan_.replays_kept);
  return order;
}

void Event::play(const Watch& watch) {
  const Entrant& first = plan_.schedule.entrants.front();
  if (!scratch_)
    tell(concat("The journal is in ", folder_.string(), ". To resume, repeat the command",
                options_.out.empty() ? " with --out " + shell_word(folder_.string()) : "", "."));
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
      journal_, venue_, crew());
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
