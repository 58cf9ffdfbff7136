#pragma once

#include "agents/neural/move_tables.hpp"
#include "harness/game/referee/delay_line.hpp"

namespace icebreaker {

// What never changes in a game. Games that share one keep it in the processor's cache.
struct SharedGame {
  SharedGame(Matchup played, const PerSide<std::string>& agent_names)
      : tables(played), matchup(std::move(played)), game(game_data_for(matchup, agent_names)) {}

  MoveTables tables;
  Matchup matchup;
  GameData game;
};

}  // namespace icebreaker
