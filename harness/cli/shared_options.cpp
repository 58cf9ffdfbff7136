#include "harness/cli/shared_options.hpp"

#include <boost/algorithm/string/join.hpp>

#include "harness/base/support/version.hpp"
#include "harness/cli/argument_checks.hpp"
#include "harness/runs/report/pages.hpp"

namespace icebreaker {

void declare_characters(CLI::App& command, CharacterConfig& config, const char* help) {
  command.add_option("--character", config.characters, help)
      ->allow_extra_args(false)
      ->type_name("NAME|DIR");
  declare_folders(command, config.venue);
}

void declare_folders(CLI::App& command, Venue& venue) {
  command
      .add_option("--characters", venue.characters,
                  "The folder of character folders (default: the official game's)")
      ->type_name("DIR");
  command.add_option("--ice", venue.ice, "The official game's folder (default: FIGHTINGICE_HOME)")
      ->check([](const std::string& folder) {
        return folder.empty() || fs::is_directory(folder) ? "" : "there is no folder " + folder;
      })
      ->type_name("DIR");
}

void declare_rules(CLI::App& command, CharacterConfig& config, const char* help) {
  command
      .add_option_function<std::string>(
          "--rules", [&config](const std::string& name) { config.given_rules = rules_named(name); },
          help)
      ->option_text("4.50|7.1");
}

void adopt_working_folder(Venue& venue) {
  if (!fs::is_directory("data/characters")) return;
  if (venue.ice.empty()) venue.ice = fs::current_path();
  const char* home = std::getenv("FIGHTINGICE_HOME");
  std::error_code no_such_home;
  if (home != nullptr && venue.ice == home && venue.characters.empty() &&
      !fs::equivalent(".", home, no_such_home))
    warn(concat("FIGHTINGICE_HOME is set, so the game in ", home,
                " is used. For the one here, give --ice ."));
}

void declare_game(CLI::App& command, GameConfig& config, const char* character_help) {
  declare_characters(command, config, character_help);
  declare_rules(command, config);
  command.add_option("--versus", config.versus, "The opponent's character (default: the same)")
      ->allow_extra_args(false)
      ->type_name("NAME|DIR");
  command
      .add_option_function<std::vector<int>>(
          "--hp",
          [&config](const std::vector<int>& hp) {
            if (hp.size() > 2) throw CLI::ValidationError("--hp", "give one number, or two");
            config.terms.hp = {hp.front(), hp.back()};
          },
          "HP for both, or the first agent's and its opponent's (default: 400)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(decimal())
      ->check(between(1, GameSpec::most_hp))
      ->option_text("N[,N]");
  command
      .add_flag("--time-mode", config.terms.time_mode,
                "No knock-outs: whoever is hurt less wins, as in the server without --limithp")
      ->excludes("--hp");
  add_integer(command, "--rounds", config.terms.rounds, 1, GameSpec::most_rounds,
              "Rounds in a game (default: 3)");
  add_integer(command, "--round-frames", config.terms.round_frames, 1, GameSpec::most_round_frames,
              "A round's length in frames, at 60 a second (default: 3600)");
}

void declare_latency(CLI::App& command, GameSpec& terms, const char* help) {
  command
      .add_option_function<std::vector<int>>(
          "--latency",
          [&terms](const std::vector<int>& ms) {
            if (ms.size() > 2) throw CLI::ValidationError("--latency", "give one number, or two");
            terms.latency_ms = {ms.front(), ms.back()};
          },
          help)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(decimal())
      ->check(between(0, GameSpec::most_latency_ms))
      ->option_text("MS[,MS]");
}

void declare_seed_and_jobs(CLI::App& command, RunConfig& config) {
  constexpr int max_jobs = 1024;
  command.add_option("--seed", config.seed, "The same seed gives the same games (default: 1)")
      ->transform(decimal());
  add_integer(command, "--jobs", config.jobs, 1, max_jobs,
              "How many games to play at once (default: one for each core, or for each MPI rank)");
}

void declare_run(CLI::App& command, RunConfig& config, const char* character_help,
                 const char* out_help) {
  declare_game(command, config, character_help);
  declare_latency(command, config.terms,
                  "Delay every decision by this many milliseconds. Give one number for both "
                  "agents, or one for each (default: 0)");
  declare_seed_and_jobs(command, config);
  command.add_option("--out", config.out, out_help)->type_name("DIR");
}

void declare_rating(CLI::App& command, RatingConfig& config, const char* character_help) {
  declare_run(command, config, character_help,
              "The folder for the results. Repeat the command to resume an interrupted run");
  declare_python(command, config.venue);
  command.add_option("--replays", config.replays, "Write every game's .dat file here")
      ->type_name("DIR");
  command
      .add_option("--rebalance", config.terms.rebalance_seed,
                  "Change the characters' frame data at random, with this seed")
      ->transform(decimal())
      ->type_name("SEED");
  command.add_flag("--strict", config.venue.strict,
                   "Enforce the competition's limits: a late answer misses frames, and a C++ bot "
                   "that breaks a rule forfeits");
  declare_bot_limits(command, config.venue);
  declare_json(command, config.json);
  config.json = false;
  CLI::App& senses = *command.add_option_group("Sight and sound");
  senses
      .add_option("--blind", config.blind,
                  "Give this entrant sound and no frame data. It can also be a folder of entrants, "
                  "or 'all'")
      ->allow_extra_args(false)
      ->type_name("AGENT");
  declare_sounds(senses, config.venue);
  declare_generator(senses, config.venue);
  declare_art(senses, config.venue);
  declare_screen(senses, config.venue);
}

void declare_submissions(CLI::App& command, RatingConfig& config) {
  command.add_flag("--unconfined", config.unconfined,
                   "Let a folder's submissions read your files and use the network");
}

void declare_games(CLI::App& command, RatingConfig& config, const char* help) {
  constexpr std::int64_t max_games = 1'000'000'000;
  add_integer(command, "--games", config.games, 1, max_games, help);
  command
      .add_option_function<std::string>(
          "--openings",
          [&config](const std::string& choice) {
            config.openings = static_cast<Openings>(position_of(choice, opening_names, "openings"));
          },
          "Begin each round with random movement. auto does so if the games would otherwise repeat")
      ->transform(CLI::IsMember({"auto", "always", "never"}, CLI::ignore_case));
}

void declare_art(CLI::App& command, Venue& venue) {
  command
      .add_option(
          "--art", venue.media.art,
          "The folder with data/characters and data/graphics, for pictures (default: the game's)")
      ->type_name("DIR");
}

void declare_sounds(CLI::App& command, Venue& venue) {
  command
      .add_option(
          "--sounds", venue.media.sounds,
          "A sound design: a folder of WAV files (default: the game's data/sounds, else our own)")
      ->type_name("DIR");
}

void declare_generator(CLI::App& command, Venue& venue) {
  command
      .add_option("--generator", venue.media.generator,
                  "A sound generator for pyftg, which is heard in place of the design")
      ->type_name("FILE.py");
}

void declare_screen(CLI::App& command, Venue& venue) {
  MediaSettings& media = venue.media;
  command
      .add_option("--inverted-player", media.inverted_player,
                  "Invert the colours of P1 (1) or P2 (2), if both have one character")
      ->check(CLI::IsMember({0, 1, 2}))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  command.add_flag_callback(
      "--grey-bg", [&media] { media.background = Background::grey; }, "Draw the window on grey");
  command.add_flag_callback(
      "--black-bg", [&media] { media.background = Background::black; }, "Draw the window on black");
}

void declare_python(CLI::App& command, Venue& venue) {
  command
      .add_option(
          "--python", venue.python,
          "The Python that runs .py bots (default: the one that has the wheel, else python3)")
      ->type_name("PROGRAM");
}

void declare_json(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the results as JSON");
}

void declare_patience(CLI::App& command, Venue& venue) {
  command
      .add_option_function<double>(
          "--patience",
          [&venue](double seconds) { venue.patience_ms = static_cast<int>(seconds * 1000); },
          concat("Seconds without an answer that count as a hang (default: ",
                 venue.patience_ms / 1000, ")"))
      ->check(between(0.1, 3600));
}

void declare_bot_limits(CLI::App& command, Venue& venue) {
  declare_patience(command, venue);
  command
      .add_option_function<double>(
          "--memory",
          [&venue](double gigabytes) { venue.memory_bytes = std::llround(gigabytes * 1e9); },
          concat("Gigabytes that a jar, a Python bot or a .bot file may use (default: ",
                 venue.memory_bytes / 1'000'000'000, ")"))
      ->check(between(0.01, 1e6));
}

void declare_minutes(CLI::App& command, std::optional<double>& minutes, const char* help) {
  command.add_option("--minutes", minutes, help)->check(between(0.001, 1e7));
}

void declare_settings(CLI::App& command, std::string& settings, const std::vector<Table>& listed) {
  command.add_option("--set", settings, "Any of the settings below")->type_name("KEY=VALUE,...");
  std::string text;
  for (const Table& table : listed) text += table_text(table) + "\n";
  command.footer(text + command.get_footer());
}

Json with_version(const Json& result) {
  Json json{{"version", project_version()}, {"commit", project_commit()}};
  json.update(result);
  return json;
}

void print_json(const Json& result) { print(json_text(with_version(result)) + "\n"); }

ExitCode show(const RatingResult& result, bool as_json) {
  if (as_json) {
    std::string opening = json_text(with_version(result.json));
    opening.pop_back();
    print(opening + ",\"rounds\":[");
    const char* separator = "\n";
    result.for_each_round([&](std::string_view round) {
      print(std::exchange(separator, ",\n"));
      print(round);
    });
    print("\n]}\n");
  } else {
    print_tables(result.tables);
  }
  if (Caller* caller = Caller::find())
    caller->tell(Caller::Topic::result, json_text({{"tables", tables_json(result.tables)},
                                                   {"text", tables_text(result.tables)},
                                                   {"folder", result.folder}}));
  std::ranges::for_each(result.notes, tell);
  return result.is_complete ? ExitCode::success : ExitCode::failed_check;
}

Table parameter_table(std::string title, const std::vector<Parameter>& parameters) {
  Table table{std::move(title), {"parameter", "default", "range", "meaning"}};
  for (const Parameter& p : parameters) {
    table.rows.push_back({p.name, p.value,
                          p.is_number() ? concat(p.range.low, " to ", p.range.high)
                          : p.kind == Parameter::Kind::file ? "a file"
                                                            : boost::join(p.choices, "|"),
                          p.help});
  }
  return table;
}

}  // namespace icebreaker
