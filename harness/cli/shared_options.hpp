// The flags that several commands have. They fill in a job's configuration.
#pragma once

#include "harness/cli/character_arguments.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/console.hpp"
#include "harness/game/pybots/caller.hpp"
#include "harness/jobs/ladder/jobs.hpp"

namespace icebreaker {

// A command's options are its job's configuration, and whatever only the command line needs.
template <std::derived_from<CharacterConfig> Config>
struct Options : CommandOptions, Config {
  Options() {
    // The variable is only a default. CLI11's own support would apply it again for each command.
    if (const char* home = std::getenv("FIGHTINGICE_HOME")) this->venue.ice = home;
    if (const Caller* caller = Caller::find()) this->venue.live_bots = caller->fingerprints();
  }

  void resolve(const Invocation& invocation) override {
    if constexpr (std::derived_from<Config, GameConfig>) {
      resolve_characters({&this->characters, &this->versus}, this->venue);
      this->terms.rules = this->rules();
    } else {
      resolve_characters({&this->characters}, this->venue);
    }
    if constexpr (std::derived_from<Config, RunConfig>) {
      this->command_line = invocation.command_line;
      this->ranks = invocation.ranks;
    }
  }
};

// For commands that people start in the game's own folder, as they do the official server.
void adopt_working_folder(Venue& venue);

void declare_folders(CLI::App& command, Venue& venue);
void declare_rules(
    CLI::App& command, CharacterConfig& config,
    const char* help = "The fight rules (default: those of the game's folder, else 4.50)");
// Each of these four includes the one before.
void declare_characters(CLI::App& command, CharacterConfig& config, const char* help);
void declare_game(CLI::App& command, GameConfig& config, const char* character_help);
void declare_seed_and_jobs(CLI::App& command, RunConfig& config);
void declare_latency(CLI::App& command, GameSpec& terms, const char* help);
void declare_run(CLI::App& command, RunConfig& config, const char* character_help,
                 const char* out_help);
void declare_rating(CLI::App& command, RatingConfig& config, const char* character_help);

void declare_games(CLI::App& command, RatingConfig& config, const char* help);
void declare_submissions(CLI::App& command, RatingConfig& config);
// These are for commands in which something may look or listen.
void declare_art(CLI::App& command, Venue& venue);
void declare_sounds(CLI::App& command, Venue& venue);
// After declare_sounds().
void declare_generator(CLI::App& command, Venue& venue);
// The official server's flags for its picture.
void declare_screen(CLI::App& command, Venue& venue);
void declare_python(CLI::App& command, Venue& venue);
void declare_json(CLI::App& command, bool& json);
void declare_patience(CLI::App& command, Venue& venue);
// That and --memory, for a command that runs bots in processes of their own.
void declare_bot_limits(CLI::App& command, Venue& venue);
void declare_minutes(CLI::App& command, std::optional<double>& minutes, const char* help);
// Settings are declared as an agent's parameters are, and listed below the options.
void declare_settings(CLI::App& command, std::string& settings, const std::vector<Table>& listed);

// Whatever --json prints says which Icebreaker made it.
Json with_version(const Json& result);
void print_json(const Json& result);

// Prints its tables, or its JSON.
ExitCode show(const RatingResult& result, bool as_json);

// The whole of a command whose job rates agents.
template <class JobOptions, auto job>
ExitCode run_and_show(const JobOptions& options) {
  return show(job(options, console()), options.json);
}

Table parameter_table(std::string title, const std::vector<Parameter>& parameters);

// The parameters that `Settings` declares when it is made from these arguments.
template <class Settings>
Table settings_table(std::string title, const ParameterValues& defaults = {}, auto... arguments) {
  Parameters parameters("", defaults);
  static_cast<void>(Settings(arguments..., parameters));
  return parameter_table(std::move(title), parameters.declared());
}

}  // namespace icebreaker
