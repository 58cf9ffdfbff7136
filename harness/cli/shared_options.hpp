// The options that several commands have, each set building on the one before.
#pragma once

#include "agents/parameters.hpp"
#include "harness/catalogue/venue.hpp"
#include "harness/cli/command.hpp"
#include "harness/ladder/schedule.hpp"
#include "harness/tables/table.hpp"

namespace icebreaker {

// For a command that reads characters.
struct CharacterOptions : CommandOptions {
  CharacterOptions();
  void declare_characters(CLI::App& command, const char* help);
  void declare_folders(CLI::App& command);
  void declare_rules(
      CLI::App& command,
      const char* help = "The fight rules (default: those of the game's folder, else 4.50)");
  void resolve() override;
  // For commands that people start in the game's own folder, as they do the official server.
  void adopt_working_folder();
  [[nodiscard]] RuleSet rules() const {
    return given_rules ? *given_rules : rules_of_game_in(venue.ice);
  }

  Venue venue;
  std::vector<std::string> characters;
  std::optional<RuleSet> given_rules;
};

// For one that plays.
struct GameOptions : CharacterOptions {
  void declare_game(CLI::App& command, const char* character_help);
  void resolve() override;

  std::vector<std::string> versus;
  GameSpec terms;  // All but the characters.
};

// For one that plays many games.
struct RunOptions : GameOptions {
  void declare_run(CLI::App& command, const char* character_help, const char* out_help);

  std::uint64_t seed = 1;
  std::optional<int> jobs;
  std::string out;
};

// For one that rates its agents.
struct EventOptions : RunOptions {
  void declare_event(CLI::App& command, const char* character_help);
  void declare_games(CLI::App& command, const char* help);
  void declare_submissions(CLI::App& command);
  // The bots in those words that name folders of submissions will be confined.
  void confine(const std::vector<std::string>& words);

  std::vector<std::string> agents;
  std::optional<std::int64_t> games;
  Openings openings = Openings::when_needed;
  std::string replays;
  bool json = false;
  bool unconfined = false;
};

void declare_json(CLI::App& command, bool& json);
void declare_patience(CLI::App& command, Venue& venue);
// That and --memory, for a command that runs bots in processes of their own.
void declare_bot_limits(CLI::App& command, Venue& venue);
void declare_minutes(CLI::App& command, std::optional<double>& minutes, const char* help);
// Settings are declared as an agent's parameters are, and listed below the options.
void declare_settings(CLI::App& command, std::string& settings, const std::vector<Table>& listed);

Table parameter_table(std::string title, const std::vector<Parameter>& parameters);

}  // namespace icebreaker
