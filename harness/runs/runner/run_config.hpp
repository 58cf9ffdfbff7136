// What a job is asked to do. Each struct builds on the one before, and its fields are named as the
// command line's flags are.
#pragma once

#include "harness/lineup/catalogue/game_spec.hpp"

namespace icebreaker {

struct CharacterConfig {
  [[nodiscard]] RuleSet rules() const {
    return given_rules ? *given_rules : rules_of_game_in(venue.ice);
  }

  Venue venue;
  std::vector<std::string> characters;  // If there are none, the job has its own default.
  std::optional<RuleSet> given_rules;
};

struct GameConfig : CharacterConfig {
  std::vector<std::string> versus;
  GameSpec terms;  // All but the characters.
};

struct RunConfig : GameConfig {
  std::uint64_t seed = 1;
  std::optional<int> jobs;
  int ranks = 1;
  std::string out;           // If it is empty, a new folder is made under runs/.
  std::string command_line;  // For reports and profiles to quote.
};

}  // namespace icebreaker
