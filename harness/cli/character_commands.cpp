// character show and character check.
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/characters/combos.hpp"
#include "harness/jobs/characters/frame_data.hpp"
#include "harness/jobs/characters/warnings.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/run_setup.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct ShowOptions : Options<CharacterConfig> {
  void declare(CLI::App& command) override {
    command.add_option("character", characters, "A name, or a character's folder")
        ->expected(1)
        ->required();
    declare_folders(command, venue);
  }
};

struct InspectOptions : ShowOptions {
  void declare(CLI::App& command) override {
    ShowOptions::declare(command);
    command.add_option("--out", out, "Also write a copy that the official game reads")
        ->type_name("DIR");
    command.add_option("--replay", replay, "Where the longest combo goes (default: under runs/)")
        ->type_name("FILE.dat");
    declare_rules(command, *this);
  }

  std::string out;
  std::string replay;
};

fs::path folder_of(const CharacterConfig& options) {
  if (options.characters.size() != 1) throw InputError("Give one character.");
  return Catalogue(options.venue).folder(options.characters.front());
}

ExitCode run_character_show(const ShowOptions& options) {
  const CharacterFiles files(folder_of(options));
  const ParsedCharacter parsed = parse_character(files.name, files.settings, files.motions);
  for (const std::string& note : parsed.notes) tell("Note: " + note);
  print_tables({frame_data_table(parsed.character)});
  return ExitCode::success;
}

// Without --replay, a working folder that cannot be written to is no reason to fail a check.
std::optional<fs::path> keep_combo(const InspectOptions& options, const std::string& name,
                                   const Replay& replay) {
  if (!options.replay.empty()) {
    write_keeping_old(options.replay, replay_bytes(replay), tell);
    return options.replay;
  }
  try {
    fs::path file = new_run_folder("combo") / (safe_file_name(name) + ".dat");
    write_file(file, replay_bytes(replay));
    return file;
  } catch (const std::runtime_error& error) {
    warn(concat("The combo's replay could not be kept: ", error.what(), " Give --replay."));
    return std::nullopt;
  }
}

void check_combos(const InspectOptions& options, const Character& character) {
  const ComboSearch search(character, options.rules());
  print_tables({search.table()});
  const Combo& longest = search.longest();
  if (longest.hits_in_loop > 0) {
    print(concat(character.name, " has an endless combo, a loop: ", longest.moves_text(), ".\n"));
  } else {
    print(longest.cut_short
              ? "The search stopped before the longest combo ended, so it may be endless.\n"
              : "No combo was found that repeats.\n");
  }
  if (longest.line.hits.empty()) return;
  if (const auto file = keep_combo(options, character.name, search.replay_of(longest))) {
    print(concat("The longest is in ", file->string(), ", from frame ", longest.first_frame(),
                 ".\n"));
    tell(concat("To watch it: icebreaker replay view ", shell_word(file->string()), " --character ",
                shell_word(folder_of(options).string())));
  }
}

ExitCode run_character_check(const InspectOptions& options) {
  const CharacterFiles files(folder_of(options));
  if (!options.replay.empty())
    require_not_an_input(options.replay, {files.motions.name, files.settings.name});
  const ParsedCharacter parsed = inspect_character(files.name, files.settings, files.motions);
  for (const std::string& mistake : parsed.mistakes) print("Mistake: " + mistake + "\n");
  if (!parsed.mistakes.empty()) return ExitCode::failed_check;

  const std::vector<std::string> misreadings =
      official_misreadings(parsed.character, files.settings, files.motions);
  for (const std::string& note : parsed.notes) print("Note: " + note + "\n");
  for (const auto& warnings : {doubtful_rows(parsed.character, files.motions.name), misreadings}) {
    for (const std::string& warning : warnings) print("Warning: " + warning + "\n");
  }
  print(files.name +
        (misreadings.empty()
             ? " loads, here and in the official game.\n"
             : " loads here, but not in the official game. --out DIR writes a copy that does.\n"));
  if (!options.out.empty()) {
    const fs::path copy = fs::path(options.out) / files.name;
    if (fs::exists(copy))
      throw InputError(copy.string(), " is already there. Choose another --out.");
    write_character(options.out, parsed.character);
    tell("A plain copy is in " + copy.string());
  }
  check_combos(options, parsed.character);
  return ExitCode::success;
}

}  // namespace

void add_character_commands(CommandList& list) {
  list.add_group({"character", "Show or check a character", "character show FLOE"});
  list.add({"character show", "Print a character's frame data", "character show FLOE",
            Hosting::no_agents},
           run_character_show);
  list.add({"character check",
            "Find mistakes in a character's files, and search for combos that cannot be escaped",
            "character check characters/MINE", Hosting::no_agents},
           run_character_check);
}

}  // namespace icebreaker
