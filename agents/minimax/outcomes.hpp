// What each move of ours comes to against each of the opponent's.
//
// Moves are simultaneous: both start now, and both fighters then rest.
#pragma once

#include "agents/action_list.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker {

// Our HP change less the opponent's.
struct Outcome {
  int worst = 0;
  double mean = 0;
  int unopposed = 0;  // If the opponent only stands.
  // The worst of the replies under which we still deal damage, if there are any.
  std::optional<int> worst_when_damaging;
};

// Leaves the batch as the rollouts ended.
Outcome outcome_of(Action move, const State& state, const Matchup& matchup, Side side, int frames,
                   Batch& batch);

}  // namespace icebreaker
