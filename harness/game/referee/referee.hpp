// Plays one game as the official server does, with its break, delay and order of calls.
#pragma once

#include "harness/game/referee/game_result.hpp"

namespace icebreaker {

struct GameSetup {
  Matchup matchup;
  PerSide<std::string> agent_names;
  std::uint64_t seed = 0;
  // If set, both fighters move at random for up to a second of each round, whatever they answer.
  std::optional<std::uint64_t> opening_seed;
  Onlooker* onlooker = nullptr;
  SoundGenerator* generator = nullptr;
};

// Adds each frame to `replay` unless it is null. A player's fault ends the game: the rounds that
// were finished stand, and it loses the rest.
GameResult play_game(const GameSetup& setup, PerSide<Seat*> seats, Replay* replay = nullptr);

// Records the fault, keeps the first `finished` rounds, and gives the others to the opponent. In
// time mode, `hp_then` is the player's HP at the fault.
void forfeit(GameResult& result, const Fault& fault, int finished, const Matchup& matchup,
             int hp_then = 0);

}  // namespace icebreaker
