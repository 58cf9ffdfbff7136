#include "harness/official/server.hpp"

#include <fstream>
#include <sstream>

#include "harness/entry/package.hpp"
#include "harness/games/code_fingerprint.hpp"
#include "harness/jvm/java_log.hpp"
#include "harness/lineup/installation.hpp"
#include "harness/support/process.hpp"
#include "harness/support/scratch_folder.hpp"
#include "harness/support/timeout.hpp"
#include "simulator/error.hpp"
#include "simulator/verify.hpp"

namespace icebreaker {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t largest_log = 256 << 20;

// The server needs OpenGL even with --disable-window.
class Display {
 public:
  explicit Display(const fs::path& log) {
    if (const char* present = std::getenv("DISPLAY"); present != nullptr && *present != '\0') {
      name_ = present;
      return;
    }
    Pipe pipe;
    xvfb_.emplace(
        Launch{.command = {find_program("Xvfb", "xvfb and libgl1-mesa-dri"), "-displayfd", "3",
                           "-nolisten", "tcp", "-nolisten", "unix", "-screen", "0", "1024x768x24"},
               .folder = "/",
               .log = log,
               .descriptors = {pipe.writer.number()}});
    pipe.writer = {};
    const std::string number(trimmed(pipe.reader.read(16, 30s).value_or("")));
    if (number.empty()) throw InputError("Xvfb did not start. See ", log.string(), ".");
    name_ = ":" + number;
  }

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::optional<Process> xvfb_;
  std::string name_;
};

// Returns the name that the server loads it by.
std::string seat(const GameOrder& order, Side side, const std::string& taken,
                 const fs::path& folder) {
  const Entrant& entrant = order.entrants[side];
  if (entrant.is_jar()) {
    const Entrant& rival = order.entrants[other(side)];
    if (rival.is_jar() && rival.shown_name == entrant.shown_name &&
        !fs::equivalent(rival.jar_file, entrant.jar_file))
      throw InputError("The official server cannot seat two jars that are both called ",
                       entrant.shown_name, ". Leave --official out.");
    add_jar_to_mirror(entrant.jar_file, folder);
    return entrant.shown_name;
  }
  std::string name = entrant.shown_name + (entrant.shown_name == taken ? "2" : "");
  // The folder's jars are links to the user's own.
  fs::remove(folder / "data/ai" / (name + ".jar"));
  fs::remove_all(folder / "data/aiData" / name);
  // Under another's name, a character would get that one's profile.
  const bool renamed =
      character_number(order.game.characters[side], order.game.rules) == unlisted_character;
  install_bot({name, renamed ? ProfileSet{{order.agent(side)}} : entrant.profiles()}, folder);
  return name;
}

// The server knows only its own names, so any other character plays under one of those.
PerSide<std::string> seat_characters(const Matchup& matchup, const fs::path& folder) {
  PerSide<Character> characters = matchup.characters;
  const bool is_mirror = characters.p1.name == characters.p2.name;
  for (const Side side : both_sides) {
    std::string& name = characters[side].name;
    if (character_number(name, matchup.rules) == unlisted_character) {
      const bool is_taken = !is_mirror && characters[other(side)].name == listed_characters[2];
      name = listed_characters[is_taken ? 1 : 2];
    }
    write_character(folder / "data/characters", characters[side]);
  }
  return {characters.p1.name, characters.p2.name};
}

std::vector<std::string> flags_for(const Matchup& matchup, const PerSide<std::string>& agents,
                                   const PerSide<std::string>& characters) {
  std::vector<std::string> flags{"--a1", agents.p1,
                                 "--a2", agents.p2,
                                 "--c1", characters.p1,
                                 "--c2", characters.p2,
                                 "-n",   "1",
                                 "-r",   to_text(matchup.rounds),
                                 "-f",   to_text(matchup.round_frames)};
  if (matchup.knockouts)
    flags.insert(flags.end(),
                 {"--limithp", to_text(matchup.start_hp.p1), to_text(matchup.start_hp.p2)});
  return flags;
}

// Twice its length in real time, and a minute to start.
std::chrono::seconds time_allowed(const Matchup& matchup) {
  return 1min + 2s * matchup.rounds * (matchup.round_frames + break_frames) / frames_per_second;
}

std::vector<RoundResult> read_point_log(const fs::path& folder) {
  std::vector<RoundResult> rounds;
  for (const fs::path& file : list_folder(folder / "log/point")) {
    std::istringstream lines(read_file(file).text);
    char comma = 0;
    int number = 0;
    for (RoundResult round;
         lines >> number >> comma >> round.hp.p1 >> comma >> round.hp.p2 >> comma >> round.frames;)
      rounds.push_back(round);
  }
  return rounds;
}

Replay read_replay(const fs::path& folder, const Matchup& matchup) {
  for (const fs::path& file : list_folder(folder / "log/replay")) {
    if (file.extension() != ".dat") continue;
    Replay replay = parse_replay(read_file(file, max_replay_bytes));
    replay.characters = empty_replay(matchup).characters;
    return replay;
  }
  return {};
}

std::vector<PerSide<StyleScores>> styles_in(const Replay& replay, const Matchup& matchup) {
  std::vector<PerSide<StyleScores>> styles;
  if (matchup.rules != RuleSet::v7_1) return styles;
  std::optional<StyleTracker> tracker(matchup);
  verify(replay, matchup, [&](const State& state) {
    tracker->observe(state);
    if (!round_over(state, matchup)) return;
    styles.push_back(tracker->scores(static_cast<int>(styles.size()) + 1));
    tracker.emplace(matchup);
  });
  return styles;
}

std::optional<Fault> find_fault(const std::string& log, const PerSide<std::string>& names) {
  for (const Side side : both_sides) {
    if (const auto failure = bridge_failure(log, names[side]))
      return Fault{side, Rule::runs, *failure};
  }
  // An exception on a bot's thread leaves its last key held. One while it loads ends the server.
  constexpr std::string_view opening = "Exception in thread \"";
  const std::size_t thrown = log.find(opening);
  for (const Side side : both_sides) {
    if (log.find("\tat " + names[side] + ".", thrown) == std::string::npos) continue;
    const std::string line = rest_of_line(log, std::string(opening)).value_or("");
    return Fault{side, Rule::runs,
                 explain_java_error(trimmed(line.substr(line.find('"') + 1)), names[side])};
  }
  // A jar that cannot be loaded is in no stack trace, but the error names its class.
  const std::string line = rest_of_line(log, std::string(opening)).value_or("");
  for (const Side side : both_sides) {
    if (line.find(concat("Error: ", names[side], " ")) != std::string::npos)
      return Fault{side, Rule::runs,
                   explain_java_error(trimmed(line.substr(line.find('"') + 1)), names[side])};
  }
  return std::nullopt;
}

std::vector<Warning> find_warnings(const fs::path& log, const PerSide<std::string>& names,
                                   const Replay& replay) {
  std::vector<Warning> warnings;
  for (const Side side : both_sides) {
    std::ifstream lines(log);
    std::ranges::move(warnings_in(lines, names[side], side, true), std::back_inserter(warnings));
    if (std::ranges::all_of(replay.frames,
                            [&](const FrameRecord& frame) { return frame[side].key == key::none; }))
      warnings.push_back({side, idle_deed});
  }
  for (Warning& warning : warnings) warning.log = log.filename();
  return warnings;
}

}  // namespace

OfficialGame play_in_server(const GameOrder& order, const Venue& venue, Catalogue& catalogue) {
  const Installation installation(venue.ice);
  const ScratchFolder scratch;
  installation.mirror_into(scratch.path());
  const Matchup matchup = matchup_for(order.game, catalogue);
  const PerSide<std::string> characters = seat_characters(matchup, scratch.path());
  installation.link_media_into(scratch.path());
  const std::string p1 =
      seat(order, Side::p1, order.entrants.p2.is_jar() ? order.entrants.p2.shown_name : "",
           scratch.path());
  const PerSide<std::string> names{p1, seat(order, Side::p2, p1, scratch.path())};

  fs::path log = fs::path(venue.logs) / (file_stem(order) + ".log");
  for (int number = 2; fs::exists(log); ++number)
    log.replace_filename(concat(file_stem(order), "_", number, ".log"));
  const bool lightweight = installation.has_lightweight_mode();
  std::optional<Display> display;
  if (!lightweight) display.emplace(log);
  std::vector<std::string> command{java_program(), "-Dicebreaker.timing=true", "-cp",
                                   installation.link_class_path(scratch.path()), "Main"};
  std::ranges::move(flags_for(matchup, names, characters), std::back_inserter(command));
  // With any free port, several servers can run side by side.
  const auto mode = lightweight ? std::vector{"--lightweight-mode", "--port", "0"}
                                : std::vector{"--disable-window"};
  command.insert(command.end(), mode.begin(), mode.end());
  Process server({.command = command,
                  .folder = scratch.path(),
                  .log = log,
                  .environment = {{"DISPLAY", display ? display->name() : ""},
                                  {"ALSOFT_DRIVERS", "null"},
                                  {"SERVER_HOST", "127.0.0.1"}}});
  OfficialGame game{.record = {.number = order.number, .code = code_fingerprint}};
  for (Timeout timeout(time_allowed(matchup)); !server.wait(250ms) && !timeout.expired();) {
    game.server_peak_bytes = std::max(game.server_peak_bytes, server.peak_bytes());
  }

  const std::string output = read_file(log, largest_log).text;
  GameResult& result = game.record.result;
  for (const Side side : both_sides) game.timing[side] = bridge_timing(output, names[side]);
  result.fault = find_fault(output, names);
  if (!result.fault) result.rounds = read_point_log(scratch.path());
  if (!result.fault && std::ssize(result.rounds) != matchup.rounds) {
    throw InputError("The server ", server.wait({}) ? server.ending() : "hung",
                     " before the game was over. ", log.string(), " ends:\n", log_ending(log));
  }
  const Replay replay = read_replay(scratch.path(), matchup);
  if (replay.frames.empty()) return game;
  game.record.replay = replay_bytes(replay);
  result.digest = digest_of(replay);
  if (!result.fault) result.styles = styles_in(replay, matchup);
  if (!result.fault) result.warnings = find_warnings(log, names, replay);
  return game;
}

}  // namespace icebreaker
