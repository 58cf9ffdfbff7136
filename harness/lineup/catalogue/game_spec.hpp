// The one description of a game. It names its characters, so it is small enough to travel in
// orders, journals and reports. matchup_for() turns it into what the simulator plays.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "simulator/rebalance.hpp"

namespace icebreaker {

struct GameSpec {
  // The longest game's replay is still within the limit of its file.
  static constexpr int most_rounds = 25;
  static constexpr int most_round_frames = 54'000;
  static constexpr int most_hp = 1'000'000;
  static constexpr int most_latency_ms = 10'000;

  PerSide<std::string> characters;
  std::optional<std::uint64_t> rebalance_seed;
  PerSide<int> hp{competition_hp, competition_hp};
  bool time_mode = false;  // HP then starts at 0, and nobody is knocked out.
  int rounds = rounds_per_game;
  int round_frames = competition_round_frames;
  RuleSet rules = RuleSet::v4_50;
  PerSide<int> latency_ms{};  // That each decision is taken to need.

  // The frames that pass meanwhile.
  [[nodiscard]] int latency_frames(Side side) const {
    return latency_ms[side] * frames_per_second / 1000;
  }
  // The same game, for players who have changed sides.
  [[nodiscard]] GameSpec swapped() const;
  // Such as "ZEN", or "ZEN v GARNET".
  [[nodiscard]] std::string label() const;
  bool operator==(const GameSpec&) const = default;
};

// Those of the official game in this folder. Without one, those of 4.50.
RuleSet rules_of_game_in(const fs::path& folder);
// Throws InputError, with a suggestion, for any other name.
RuleSet rules_named(std::string_view name);

// Throws InputError for an unknown character, or a bad file.
Matchup matchup_for(const GameSpec& game, Catalogue& catalogue);
Matchup swapped(Matchup matchup);
Matchup rebalanced(Matchup matchup, std::uint64_t seed, int spread_percent = usual_spread_percent);

Json spec_json(const GameSpec& game);
// Throws InputError if a value is out of range.
GameSpec spec_from(const Json& json);

// For the settings of a run whose games take these in turn. They differ only in who has what.
Json settings_of(const std::vector<GameSpec>& games);
// All but the characters, from such settings. What is missing is as in the competition.
GameSpec terms_in(const Json& settings);

}  // namespace icebreaker
