#pragma once

#include <memory>

#include "agents/neural/move_tables.hpp"
#include "harness/game/referee/delay_line.hpp"
#include "simulator/packed/legs.hpp"

namespace icebreaker {

// What never changes in a game. Games that share one keep it in the processor's cache.
struct SharedGame {
  SharedGame(Matchup played, const PerSide<std::string>& agent_names)
      : tables(played),
        matchup(std::move(played)),
        game(game_data_for(matchup, agent_names)),
        packed(lanes::fits_lanes(matchup) ? std::make_unique<PackedRules>(matchup) : nullptr) {}
  SharedGame(const SharedGame&) = delete;
  SharedGame& operator=(const SharedGame&) = delete;
  ~SharedGame() = default;

  MoveTables tables;
  Matchup matchup;
  GameData game;
  std::unique_ptr<const PackedRules> packed;  // Null if its numbers are too large for the lanes.
};

}  // namespace icebreaker
