#pragma once

#include "agents/neural/policy.hpp"
#include "agents/prediction/move_runner.hpp"
#include "agents/prediction/state_history.hpp"

namespace icebreaker {

// One line of play, from the last frame shown. It stops wherever a side has a choice, so that the
// beliefs and evaluations of many can be found together.
struct Rollout {
  // Whose turn it is on `frame`. The last two are both sides' keys, and the end of the line.
  enum class Turn : std::uint8_t { ours, theirs, keys, none };

  explicit Rollout(const Matchup& matchup) : history(matchup) {}

  std::uint64_t seed = 0;  // Of its determinization.
  int frame = 0;
  Turn turn = Turn::none;
  PerSide<MoveEntry> moves;
  int disagreement = 0;  // With our control flag, in the hidden frames.
  double worth = 0;      // In HP.
  double discount = 1;

  // About the choice that it has stopped for. Without an opinion, the network has no say.
  Random dice{0};
  const Policy::Opinion* opinion = nullptr;
  Forecast belief;

  StateHistory history;
};

}  // namespace icebreaker
