#include "harness/jobs/official/server.hpp"

#include <fstream>
#include <sstream>

#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/process.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "harness/base/support/timeout.hpp"
#include "harness/game/analysis/statistics_report.hpp"
#include "harness/game/jvm/jar_files.hpp"
#include "harness/game/jvm/java_log.hpp"
#include "harness/game/screen/art.hpp"
#include "harness/jobs/entry/package.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/bot_traces.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "simulator/error.hpp"
#include "simulator/verify.hpp"

namespace icebreaker {
namespace {

using namespace std::chrono_literals;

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

// The jar that the server loads for this side. One of our agents is packaged in `folder`.
fs::path jar_for(const GameOrder& order, Side side, const std::string& taken,
                 const fs::path& folder) {
  const Entrant& entrant = order.entrants[side];
  if (const auto* jar = entrant.as<JarBot>()) {
    const Entrant& rival = order.entrants[other(side)];
    if (!rival.is_native() && rival.shown_name == entrant.shown_name &&
        !fs::equivalent(rival.code_file(), jar->file))
      throw InputError("The official server cannot seat two jars that are both called ",
                       entrant.shown_name, ". Leave --official out.");
    return jar->file;
  }
  const std::string name = entrant.shown_name + (entrant.shown_name == taken ? "2" : "");
  // Under another's name, a character would get that one's profile.
  const bool renamed =
      character_number(order.game.characters[side], order.game.rules) == unlisted_character;
  install_bot({name, renamed ? ProfileSet{{order.agent(side)}} : entrant.profiles()}, folder);
  return folder / "data/ai" / (name + ".jar");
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

// The server plays on with a failed bot's last key held, and does not say when it failed. So the
// rounds stand that ended before its keys last changed, or all of them if it failed on closing.
int rounds_before_fault(const std::string& log, const std::string& name, Side side,
                        const Replay& replay, const std::vector<RoundResult>& rounds) {
  const std::size_t trace = log.find("\tat " + name + ".", log.find("Exception in thread"));
  if (trace != log.npos && log.compare(trace, name.size() + 11, "\tat " + name + ".close(") == 0)
    return static_cast<int>(rounds.size());
  int finished = 0;
  std::size_t start = 0;
  for (int round = 0; round < std::ssize(rounds); start += rounds[round++].frames) {
    // The server resets the key as a round starts.
    const std::size_t end = std::min(start + rounds[round].frames, replay.frames.size());
    for (std::size_t frame = start + 1; frame < end; ++frame) {
      if (replay.frames[frame][side].key != replay.frames[frame - 1][side].key) finished = round;
    }
  }
  return finished;
}

// The two share one data/aiData, so what is in neither's own folder is kept for both.
void keep_jars_files(const Sandbox& sandbox, const GameOrder& order,
                     const PerSide<std::string>& names, const Venue& venue, GameResult& result) {
  for (const Side side : both_sides) {
    if (order.entrants[side].is_native() || sandbox.has_written_too_much()) continue;
    PrivateFolder::Written written = sandbox.folder().written();
    std::erase_if(written.files, [&](const auto& file) {
      const fs::path rivals = fs::path("data/aiData") / names[other(side)];
      return !is_inside(file.first, "data/aiData") ||
             (names.p1 != names.p2 && is_inside(file.first, rivals));
    });
    if (std::optional<Warning> warning = keep_written(written, order, side, venue))
      result.warnings.push_back(std::move(*warning));
  }
}

// Drawing is slow, so the server draws only for a jar that looks. Returns its flags for that.
std::vector<std::string> link_art(const Art& art, const PerSide<std::string>& characters,
                                  const MediaSettings& media, const fs::path& top) {
  for (const Side side : both_sides) {
    const fs::path graphics = top / "data/characters" / characters[side] / "graphics";
    fs::remove_all(graphics);
    make_folder(graphics);
    for (const Action action : all_actions)
      fs::create_directory_symlink(art.fighters[side]->folders[index_of(action)],
                                   graphics / name_of(action));
  }
  fs::remove(top / "data/graphics");
  fs::create_directory_symlink(art.stage->folder, top / "data/graphics");
  std::vector<std::string> flags{"--inverted-player", to_text(media.inverted_player)};
  if (media.background != Background::picture)
    flags.emplace_back(media.background == Background::grey ? "--grey-bg" : "--black-bg");
  if (fs::exists(top / "data/sounds")) return flags;
  // With a window, 4.50 loads its music even when it is muted. This is one silent sample.
  using namespace std::string_view_literals;
  write_file(top / "data/sounds/BGM0.wav",
             "RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0\2\0\x10\0"
             "data\2\0\0\0\0\0"sv);
  flags.emplace_back("--mute");
  return flags;
}

// There is art only if it is to draw.
Launch server_launch(const Installation& installation, const Sandbox& sandbox,
                     const Matchup& matchup, const PerSide<std::string>& names,
                     const std::string& display, const std::optional<Art>& art,
                     const MediaSettings& media) {
  const fs::path top = sandbox.folder().top();
  for (const char* made : {"data/aiData", "log/point", "log/replay"}) make_folder(top / made);
  const PerSide<std::string> characters = seat_characters(matchup, top);
  installation.link_media_into(top);
  std::vector<std::string> command{java_program(),
                                   "-Dicebreaker.timing=true",
                                   "-XX:-UsePerfData",
                                   "-Djava.io.tmpdir=" + sandbox.temporary_folder().string(),
                                   "-cp",
                                   installation.link_class_path(top),
                                   "Main"};
  std::ranges::move(flags_for(matchup, names, characters), std::back_inserter(command));
  if (art) {
    std::ranges::move(link_art(*art, characters, media, top), std::back_inserter(command));
  } else if (!display.empty()) {
    command.emplace_back("--disable-window");
  }
  // With any free port, several servers can run side by side.
  if (display.empty())
    command.insert(command.end(), {art ? "--headless-mode" : "--lightweight-mode", "--port", "0"});
  return {.command = command,
          .folder = sandbox.folder().place(),
          .environment = {
              {"DISPLAY", display}, {"ALSOFT_DRIVERS", "null"}, {"SERVER_HOST", "127.0.0.1"}}};
}

}  // namespace

OfficialGame play_in_server(const GameOrder& order, const Venue& venue, Catalogue& catalogue) {
  const Installation installation(venue.ice);
  const Matchup matchup = matchup_for(order.game, catalogue);
  const ScratchFolder packaged;
  const fs::path p1 =
      jar_for(order, Side::p1, order.entrants.p2.is_native() ? "" : order.entrants.p2.shown_name,
              packaged.path());
  const fs::path p2 = jar_for(order, Side::p2, p1.stem(), packaged.path());
  const PerSide<std::string> names{p1.stem(), p2.stem()};
  SandboxSetup files = host_setup_for({}, venue).sandbox;
  share_jars(names.p1 == names.p2 ? std::vector{p1} : std::vector{p1, p2}, installation, files);
  auto sandbox = std::make_unique<Sandbox>(std::move(files));
  const fs::path top = sandbox->folder().top();

  fs::path log = fs::path(venue.logs) / (file_stem(order) + ".log");
  for (int number = 2; fs::exists(log); ++number)
    log.replace_filename(concat(file_stem(order), "_", number, ".log"));
  std::optional<Display> display;
  if (!installation.has_lightweight_mode()) display.emplace(log);
  const PerSide<bool> looks{takes_the_screen(p1), takes_the_screen(p2)};
  std::optional<Art> art;
  if (looks.p1 || looks.p2) art = art_at_hand(matchup, venue);
  if (art && !(art->fighters.p1 && art->fighters.p2 && art->stage)) art.reset();
  const Launch launch = server_launch(installation, *sandbox, matchup, names,
                                      display ? display->name() : "", art, venue.media);
  BotProcess server(std::move(sandbox), launch, "its JVM", Side::p1);
  OfficialGame game{.record = {.number = order.number, .code = code_fingerprint}};
  std::optional<std::string> ending;
  for (Timeout timeout(time_allowed(matchup)); !ending && !timeout.expired();) {
    throw_if_interrupted();
    game.server_peak_bytes = std::max(game.server_peak_bytes, server.peak_bytes());
    ending = server.ending_within(250ms);
  }
  server.stop();

  const std::string output = server.output();
  add_to_log(log, concat("Game ", order.number + 1), output);
  GameResult& result = game.record.result;
  for (const Side side : both_sides) game.timing[side] = bridge_timing(output, names[side]);
  for (const Side side : both_sides) {
    if (looks[side] && !art)
      result.warnings.push_back(
          {side, "was shown no picture",
           "The official server needs both characters' graphics, and data/graphics."});
  }
  result.rounds = read_point_log(top);
  const Replay replay = read_replay(top, matchup);
  const std::optional<Fault> fault = find_fault(output, names);
  if (!fault && std::ssize(result.rounds) != matchup.rounds) {
    throw InputError("The server ", ending.value_or("hung in the game"), ". ", log.string(),
                     " ends:\n", log_ending(log));
  }
  if (!replay.frames.empty()) {
    game.record.replay = replay_bytes(replay);
    result.digest = digest_of(replay);
    if (matchup.rules == RuleSet::v7_1) result.styles = style_scores_in(replay, matchup);
    if (!fault) result.warnings = find_warnings(log, names, replay);
  }
  if (fault) {
    forfeit(result, *fault,
            rounds_before_fault(output, names[fault->side], fault->side, replay, result.rounds),
            matchup);
  }
  keep_jars_files(server.sandbox(), order, names, venue, result);
  return game;
}

}  // namespace icebreaker
