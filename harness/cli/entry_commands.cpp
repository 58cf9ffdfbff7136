// new, package and check.
#include <fmt/core.h>

#include "harness/base/support/scratch_folder.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/entry/check.hpp"
#include "harness/jobs/entry/hearing_files.hpp"
#include "harness/jobs/entry/new_project.hpp"
#include "harness/jobs/entry/package.hpp"
#include "harness/jobs/ladder/senses.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "harness/runs/runner/run_setup.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct NewOptions : CommandOptions {
  void declare(CLI::App& command) override {
    command.add_option("name", name, "The bot's name, of up to 15 letters, digits or underscores")
        ->required();
    command.add_option("--out", out, "The project's folder (default: its name)")->type_name("DIR");
  }

  std::string name;
  std::string out;
};

struct PackageOptions : Options<CharacterConfig> {
  void declare(CLI::App& command) override {
    command.add_option("--out", out, "Where data/ and the zip go. It can be a FightingICE folder")
        ->required()
        ->type_name("DIR");
    command.add_option("--agent", agent, "The agent (default: icebreaker)");
    command.add_option("--name", name,
                       "The bot's name in the game (default: your own bot's, else Icebreaker)");
    command
        .add_option("--profiles", profiles,
                    "A folder of profiles to package in place of --agent. It holds default.json, "
                    "and perhaps ZEN-std.json and others")
        ->excludes("--agent")
        ->type_name("DIR");
    command
        .add_option("--form", form,
                    "jar, or pyftg for the Python entry of 2025, which plays by sound")
        ->transform(CLI::IsMember({"jar", "pyftg"}, CLI::ignore_case));
    command
        .add_option("--sounds", venue.media.sounds,
                    "The sound design that it is to listen for (default: the game's data/sounds)")
        ->type_name("DIR");
    declare_folders(command, venue);
  }

  std::string out;
  std::string form = "jar";
  std::string agent = "icebreaker";
  std::string name;
  std::string profiles;
};

struct CheckOptions : Options<GameConfig> {
  void declare(CLI::App& command) override {
    command.add_option("agent", agent, "Any agent but a jar or a Python bot")->required();
    declare_game(command, *this, "The character (default: ZEN, else FLOE)");
    declare_patience(command, venue);
    declare_sounds(command, venue);
  }

  std::string agent;
};

// Returns whether all passed.
bool print_findings(std::string_view subject, const Findings& findings) {
  bool passed = true;
  for (const Rule rule : all_rules) {
    const auto found = findings.find(rule);
    const bool measured = found != findings.end();
    passed = passed && measured && found->second.passed;
    print(fmt::format("{:<4}  {:<6}  {:<25}  {}\n",
                      !measured              ? "-"
                      : found->second.passed ? "pass"
                                             : "FAIL",
                      subject, name_of(rule),
                      measured ? found->second.figure : "not measured: the game ended early"));
  }
  return passed;
}

void warn_of_portability(const Bot& bot) {
  for (const std::string& problem : portability_problems(bot))
    warn("not ready to submit: " + problem + ".");
}

ExitCode run_new(const NewOptions& options) {
  const std::string folder = options.out.empty() ? options.name : options.out;
  write_new_project(options.name, folder);
  const std::string word = shell_word(folder);
  print(folder + "\n");
  tell(concat("The bot is ", (fs::path(folder) / "bot.cpp").string(),
              ". To build it and rate it:\n  cd ", word,
              "\n  cmake -S . -B build && cmake --build build\n  ",
              shell_word(fs::read_symlink("/proc/self/exe").string()), " ladder ."));
  return ExitCode::success;
}

ExitCode run_package(const PackageOptions& options) {
  // The slash keeps a folder from being taken for an agent of the same name.
  const std::string typed =
      options.profiles.empty() ? one_of_ours(options.agent) : options.profiles + "/";
  if (!options.profiles.empty() && !fs::is_directory(typed))
    throw InputError("There is no folder ", options.profiles, ". Check --profiles.");
  Bot bot{options.name, find_profiles(typed)};
  const std::string& agent = bot.profiles.general.agent.name;
  if (bot.name.empty()) bot.name = is_bot_file(agent) ? find_agent(agent).shown_name : "Icebreaker";
  if (bot.profiles.general.made_by.empty())
    bot.profiles.general.made_by = "icebreaker package --agent " + shell_word(typed);
  std::ranges::for_each(stale_bots_in(bot.profiles), warn);
  const fs::path folder = options.out;
  const EntryForm form = options.form == "jar" ? EntryForm::jar : EntryForm::pyftg;
  Venue venue = options.venue;
  // The entry is to play in the game that it is put into.
  if (fs::is_directory(folder / "data/characters")) venue.ice = folder;
  bot.hearing = hearing_files(bot.profiles, form, venue, tell);
  std::vector<fs::path> written{folder / bot.name};
  if (form == EntryForm::jar) {
    install_bot(bot, folder, tell);
    written = {folder / "data/ai" / (bot.name + ".jar"), folder / "data/aiData" / bot.name};
  }
  written.push_back(
      (form == EntryForm::jar ? write_submission : write_pyftg_entry)(bot, folder, tell));
  for (const fs::path& path : written) print(path.string() + "\n");
  warn_of_portability(bot);
  return ExitCode::success;
}

ExitCode run_check(const CheckOptions& options) {
  const Entrant entrant = find_entrant(one_of_ours(options.agent), options.venue);
  std::ranges::for_each(stale_bots_in(entrant.profiles()), warn);
  Catalogue catalogue(options.venue, tell);
  const Matchup matchup = matchup_for(only_game(options, catalogue, console()), catalogue);
  const ScratchFolder logs;
  Venue venue = options.venue;
  venue.logs = logs.path();

  tell("Playing a game under the strict referee, with " + matchup.characters.p1.name + ".");
  const bool native_passed = print_findings("native", check_native(entrant, matchup, venue));
  tell(plays_by_sound(entrant) ? "Showing the packaged jar a game in a JVM. It hears silence there."
                               : "Showing the packaged jar a game in a JVM.");
  const bool jar_passed = print_findings("jar", check_jar(entrant, matchup, venue));
  warn_of_portability({entrant.shown_name, entrant.profiles()});
  return native_passed && jar_passed ? ExitCode::success : ExitCode::failed_check;
}

}  // namespace

void add_entry_commands(CommandList& list) {
  list.add({"new", "Start a bot of your own in C++", "new MyBot", Hosting::no_agents}, run_new);
  list.add({"package", "Write a bot's jar, aiData and submission zip",
            "package --agent ~/MyBot --out $FIGHTINGICE_HOME"},
           run_package);
  list.add({"check", "Check that an agent and its jar keep to the competition's limits",
            "check icebreaker"},
           run_check);
}

}  // namespace icebreaker
