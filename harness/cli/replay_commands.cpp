// The commands of the group `replay`.
#include "harness/base/support/interrupt.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/game/analysis/frame_table.hpp"
#include "harness/game/analysis/statistics_report.hpp"
#include "harness/jobs/media/video.hpp"
#include "harness/runs/report/pages.hpp"
#include "harness/runs/runner/notes.hpp"
#include "harness/runs/runner/replay_names.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct ReplayOptions : Options<CharacterConfig> {
  void declare_hints(CLI::App& command) {
    declare_characters(command, *this, "The character, or P1's and P2's, if not as the file says");
    declare_rules(command, *this, "The fight rules (default: those that it matches best)");
  }

  void resolve(const Invocation& invocation) override {
    adopt_working_folder(venue);
    Options::resolve(invocation);
  }

  [[nodiscard]] ReplayHints hints() const { return {characters, given_rules, rules()}; }
};

struct VerifyOptions : ReplayOptions {
  void declare(CLI::App& command) override {
    command.add_option("files", files, ".dat files")->required();
    declare_hints(command);
  }

  std::vector<std::string> files;
};

struct StatsOptions : VerifyOptions {
  void declare(CLI::App& command) override {
    VerifyOptions::declare(command);
    declare_json(command, json);
  }

  bool json = false;
};

struct AnalyseOptions : ReplayOptions {
  void declare(CLI::App& command) override {
    command.alias("analyze");
    command.add_option("file", file, "A .dat file")->required();
    declare_hints(command);
    declare_json(command, json);
  }

  std::string file;
  bool json = false;
};

// For a command that turns one replay into another file.
struct ConversionOptions : ReplayOptions {
  void declare_conversion(CLI::App& command, const char* out_help, const char* out_type) {
    command.add_option("file", file, "A .dat file")->required();
    command.add_option("--out", out, out_help)->type_name(out_type);
    declare_hints(command);
  }

  void require_no_input_at(const fs::path& output, const Catalogue& catalogue) const {
    require_not_an_input(output, {file, notes_path(file)});
    require_not_an_input(output, catalogue.files());
  }

  std::string file;
  std::string out;
};

struct ViewOptions : ConversionOptions {
  void declare(CLI::App& command) override {
    declare_conversion(command, "The page (default: beside the replay)", "PAGE.html");
  }
};

struct ExportOptions : ConversionOptions {
  void declare(CLI::App& command) override {
    declare_conversion(command, "The table (default: standard output)", "FRAMES.csv");
  }
};

struct VideoOptions : ConversionOptions {
  void declare(CLI::App& command) override {
    declare_conversion(command, "The video (default: beside the replay)", "GAME.mp4");
    declare_art(command, venue);
    declare_sounds(command, venue);
    declare_screen(command, venue);
  }
};

ExitCode verify_file(const std::string& file, Catalogue& catalogue, const ReplayHints& hints) {
  const OpenedReplay opened = open_replay(file, catalogue, hints);
  const Verdict verdict = verify(opened.replay, opened.matchup);
  print(concat(file, ": ", verdict_text(opened, verdict), "\n"));
  if (verdict.difference) {
    if (hints.rules) tell("Without --rules, the other rules are tried too.");
    return ExitCode::failed_check;
  }
  const InstructionSet set = best_instruction_set();
  const std::optional<Difference> difference =
      verify_in_batch(opened.replay, opened.matchup, verdict, set);
  if (difference)
    print(concat(file, ": the ", name_of(set), " batch, unlike the scalar step, ",
                 difference_text(*difference), "\n"));
  return difference ? ExitCode::failed_check : ExitCode::success;
}

// A game of the official characters can be watched without them.
std::pair<OpenedReplay, ReplayLabels> open_to_view(const fs::path& file, Catalogue& catalogue,
                                                   ReplayHints hints) {
  ReplayLabels labels{players_named_by(file)};
  try {
    OpenedReplay opened = open_replay(file, catalogue, hints);
    labels.characters = {opened.matchup.characters.p1.name, opened.matchup.characters.p2.name};
    return {std::move(opened), labels};
  } catch (const MissingCharacter& missing) {
    if (!hints.characters.empty()) throw;
    const std::string stand_in = catalogue.league_characters().front();
    tell(concat("Note: ", missing.what(), " So ", stand_in, " stands in."));
    hints.characters = {stand_in};
    OpenedReplay opened = open_replay(file, catalogue, hints);
    const RuleSet rules = rules_to_try(opened.replay, hints).front();
    for (const Side side : both_sides) {
      const int number = opened.replay.characters[side];
      labels.characters[side] =
          number == unlisted_character ? "unknown" : characters_listed_by(rules)[number];
    }
    labels.stand_in = concat(
        "The characters' data was not at hand, so they are drawn with ", stand_in,
        "'s body, without attacks, projectiles or analysis. They are named by the numbers of ",
        name_of(rules), ". Set FIGHTINGICE_HOME, or give --characters.");
    return {std::move(opened), labels};
  }
}

// Figures from part of a game must say so.
std::optional<std::string> shortfall(const OpenedReplay& opened, const Verdict& verdict) {
  if (!verdict.difference && !opened.replay.frames.empty()) return std::nullopt;
  return concat(opened.name, " ", verdict_text(opened, verdict),
                verdict.difference ? " Only the frames before that count." : ".");
}

// One bad file does not stop the rest. Returns what was wrong with each.
std::vector<std::string> for_each_file(const std::vector<std::string>& files,
                                       const std::function<void(const std::string&)>& use) {
  std::vector<std::string> errors;
  for (const std::string& file : files) {
    throw_if_interrupted();
    try {
      use(file);
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& error) {
      const std::string_view message = error.what();
      tell("Error: " +
           errors.emplace_back(
               concat(message.find(file) == std::string_view::npos ? file + ": " : "", message)));
    }
  }
  return errors;
}

ExitCode run_replay_stats(const StatsOptions& options) {
  Catalogue catalogue(options.venue, tell);
  const ReplayHints hints = options.hints();
  PerSide<FightStatistics> sides;
  std::map<std::string, FightStatistics> players;
  std::vector<std::string> warnings;
  ExitCode code = ExitCode::success;
  const auto errors = for_each_file(options.files, [&](const std::string& file) {
    const OpenedReplay opened = open_replay(file, catalogue, hints);
    const Verdict verdict = verify(opened.replay, opened.matchup);
    if (const auto warning = shortfall(opened, verdict)) warn(warnings.emplace_back(*warning));
    if (verdict.difference) code = ExitCode::failed_check;
    if (verdict.matching_frames == 0) return;
    const PerSide<FightStatistics> statistics = statistics_of(opened, verdict);
    const PerSide<std::string> names = players_named_by(file);
    for (const Side side : both_sides) {
      sides[side].add(statistics[side]);
      const std::string name = names.p1 == names.p2 ? side_label(names, side) : names[side];
      players[concat(name, " on ", opened.matchup.characters[side].name)].add(statistics[side]);
    }
  });
  if (errors.size() == options.files.size()) return ExitCode::bad_input;
  for (const std::string& error : errors) warnings.push_back("A file is left out. " + error);
  Json json{{"p1", statistics_json(sides.p1)},
            {"p2", statistics_json(sides.p2)},
            {"players", Json::object()}};
  std::vector<NamedStatistics> fighters;
  for (const auto& [name, statistics] : players) {
    fighters.push_back({name, statistics});
    json["players"][name] = statistics_json(statistics);
  }
  json["warnings"] = warnings;
  options.json ? print_json(json) : print_tables(full_tables(fighters));
  return errors.empty() ? code : ExitCode::bad_input;
}

ExitCode run_replay_analyse(const AnalyseOptions& options) {
  Catalogue catalogue(options.venue, tell);
  const OpenedReplay opened = open_replay(options.file, catalogue, options.hints());
  const Verdict verdict = verify(opened.replay, opened.matchup);
  if (verdict.matching_frames == 0)
    throw InputError("There is nothing to analyse: ", opened.name, " ",
                     verdict_text(opened, verdict));
  const Review review = Reviewer().review(opened, verdict);
  Json json = review_json(review);
  json["warnings"] = Json::array();
  if (const auto warning = shortfall(opened, verdict)) {
    warn(*warning);
    json["warnings"].push_back(*warning);
  }
  if (options.json) {
    print_json(json);
  } else {
    const PerSide<std::string> names = players_named_by(options.file);
    print_tables(
        {decisions_table(review, {side_label(names, Side::p1), side_label(names, Side::p2)})});
    tell("To watch these, with the curve of who was ahead: icebreaker replay view " +
         shell_word(options.file));
  }
  return verdict.difference ? ExitCode::failed_check : ExitCode::success;
}

ExitCode run_replay_verify(const VerifyOptions& options) {
  Catalogue catalogue(options.venue, tell);
  const ReplayHints hints = options.hints();
  ExitCode worst = ExitCode::success;
  const auto errors = for_each_file(options.files, [&](const std::string& file) {
    worst = std::max(worst, verify_file(file, catalogue, hints));
  });
  return errors.empty() ? worst : ExitCode::bad_input;
}

ExitCode run_replay_view(const ViewOptions& options) {
  Catalogue catalogue(options.venue, tell);
  const fs::path file = options.file;
  const fs::path page =
      options.out.empty() ? fs::path(file).replace_extension(".html") : fs::path(options.out);
  const auto [opened, labels] = open_to_view(file, catalogue, options.hints());
  options.require_no_input_at(page, catalogue);
  if (options.out.empty() || !lower_case(page.extension().string()).starts_with(".htm"))
    require_room_for_page(page);
  const Verdict verdict = verify(opened.replay, opened.matchup);
  if (opened.replay.frames.empty())
    throw InputError("There is nothing to show: ", opened.name, " ", verdict_text(opened, verdict));
  write_file(page, viewer_page(opened, labels, warn));
  print(page.string() + "\n");
  tell(verdict.difference ? concat("Note: ", opened.name, " ", verdict_text(opened, verdict), " ",
                                   unsimulated_note)
                          : concat(opened.name, ": ", verdict_text(opened, verdict)));
  return ExitCode::success;
}

ExitCode run_replay_export(const ExportOptions& options) {
  Catalogue catalogue(options.venue, tell);
  const OpenedReplay opened = open_replay(options.file, catalogue, options.hints());
  const Verdict verdict = verify(opened.replay, opened.matchup);
  const std::string table = frames_csv(opened.replay, opened.matchup);
  if (options.out.empty()) {
    print(table);
  } else {
    options.require_no_input_at(options.out, catalogue);
    if (lower_case(options.out).ends_with(".dat"))
      throw InputError(options.out, " is a replay's name. Give --out a .csv file.");
    write_file(options.out, table);
  }
  tell(concat(opened.name, ": ", verdict_text(opened, verdict),
              verdict.difference ? " The table ends there." : ""));
  return verdict.difference ? ExitCode::failed_check : ExitCode::success;
}

ExitCode run_replay_video(const VideoOptions& options) {
  Catalogue catalogue(options.venue, tell);
  const fs::path video = options.out.empty() ? fs::path(options.file).replace_extension(".mp4")
                                             : fs::path(options.out);
  const OpenedReplay opened = open_replay(options.file, catalogue, options.hints());
  options.require_no_input_at(video, catalogue);
  if (options.out.empty() && fs::exists(video))
    throw InputError(video.string(), " is already there. To replace it, give it as --out.");
  const Verdict verdict = verify(opened.replay, opened.matchup);
  if (verdict.matching_frames == 0)
    throw InputError("There is nothing to show: ", opened.name, " ", verdict_text(opened, verdict));
  write_video(opened, verdict, options.venue, video, console());
  print(video.string() + "\n");
  if (verdict.difference)
    warn(concat(opened.name, " ", verdict_text(opened, verdict), " The video ends there."));
  return verdict.difference ? ExitCode::failed_check : ExitCode::success;
}

}  // namespace

void add_replay_commands(CommandList& list) {
  list.add_group(
      {"replay", "Check, watch, analyse or export .dat replays", "replay verify replays/*.dat"});
  list.add({"replay verify", "Check every frame against the simulator",
            "replay verify log/replay/*.dat", Hosting::no_agents},
           run_replay_verify);
  list.add({"replay view", "Turn a replay into a web page", "replay view game.dat --out game.html",
            Hosting::no_agents},
           run_replay_view);
  list.add({"replay video", "Turn a replay into a video, with the game's art and sound",
            "replay video game.dat --out game.mp4", Hosting::no_agents},
           run_replay_video);
  list.add({"replay stats", "Add up uses, hits and damage by move, with combos and energy",
            "replay stats replays/*.dat", Hosting::no_agents},
           run_replay_stats);
  list.add({"replay analyse", "Find each player's costliest decisions", "replay analyse game.dat",
            Hosting::no_agents},
           run_replay_analyse);
  list.add({"replay export", "Write a replay's frames as CSV",
            "replay export game.dat --out game.csv", Hosting::no_agents},
           run_replay_export);
}

}  // namespace icebreaker
