// character show and character check.
#include "harness/catalogue/catalogue.hpp"
#include "harness/characters/frame_data.hpp"
#include "harness/characters/warnings.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/lineup/installation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct ShowOptions : CharacterOptions {
  void declare(CLI::App& command) override {
    command.add_option("character", characters, "A name, or a character's folder")
        ->expected(1)
        ->required();
    declare_folders(command);
  }
};

struct InspectOptions : ShowOptions {
  void declare(CLI::App& command) override {
    ShowOptions::declare(command);
    command.add_option("--out", out, "Also write a copy that the official game reads")
        ->type_name("DIR");
  }

  std::string out;
};

fs::path folder_of(const CharacterOptions& options) {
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

ExitCode run_character_check(const InspectOptions& options) {
  const CharacterFiles files(folder_of(options));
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
  if (options.out.empty()) return ExitCode::success;
  const fs::path copy = fs::path(options.out) / files.name;
  if (fs::exists(copy)) throw InputError(copy.string(), " is already there. Choose another --out.");
  write_character(options.out, parsed.character);
  tell("A plain copy is in " + copy.string());
  return ExitCode::success;
}

}  // namespace

void add_character_commands(CommandList& list) {
  list.add_group({"character", "Show or check a character", "character show FLOE"});
  list.add({"character show", "Print its frame data", "character show FLOE", Hosting::no_agents},
           run_character_show);
  list.add({"character check",
            "Name each mistake in its files, and what the official game would misread",
            "character check characters/MINE", Hosting::no_agents},
           run_character_check);
}

}  // namespace icebreaker
