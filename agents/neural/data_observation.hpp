// Gym-FightingICE's 143 values and 56 actions, quirks included, so that its policies carry over.
#pragma once

#include <algorithm>
#include <span>

#include "simulator/state.hpp"

namespace icebreaker {

struct PackedGame;

inline constexpr int data_observation_size = 143;

void encode_data(const State& state, const Matchup& matchup, Side side, std::span<float> values);
void encode_data(const PackedGame& packed, const Matchup& matchup, Side side,
                 std::span<float> values);

// Every network numbers its actions in this order: by name, with '_' before the letters.
inline constexpr std::array<Action, action_count> gym_actions = [] {
  std::array<Action, action_count> actions = all_actions;
  const auto rank = [](char letter) { return letter == '_' ? ' ' : letter; };
  std::ranges::sort(actions, [&](Action a, Action b) {
    return std::ranges::lexicographical_compare(name_of(a), name_of(b), {}, rank, rank);
  });
  return actions;
}();

}  // namespace icebreaker
