#pragma once

#include "agents/agent_table.hpp"

namespace icebreaker {

struct AdvisedMove {
  Action move;
  std::optional<MoveEstimates> estimates;
};

// The move that a new agent makes when it is shown this state with no delay, and knows nothing of
// what came before. None if the fighter has no choice. Throws SeatFault if the agent fails.
std::optional<AdvisedMove> ask_for_move(const AgentSpec& agent, const GameData& game,
                                        const Matchup& matchup, State state, Side side,
                                        std::uint64_t seed);

}  // namespace icebreaker
