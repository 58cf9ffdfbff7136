// The rules of FightingICE 4.50: one frame of a fight. This is the reference for the batch.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

// A combo ends when more frames than this pass without a hit.
inline constexpr int combo_window = 30;
// From this hit of a combo on, a hit does combo_bonus / count more damage.
inline constexpr int first_bonus_hit = 4;
inline constexpr int combo_bonus = 20;
// How far overlapping bodies are moved apart in a frame.
inline constexpr int separation_step = 2;

// Plays frame `state.frame`. The caller stops at round_over().
void step(State& state, const Matchup& matchup, PerSide<Key> keys);

// The same, but a fighter without a key is left alone, as the official Simulator leaves it.
void step_with_some_keys(State& state, const Matchup& matchup, PerSide<std::optional<Key>> keys);

// The same, with actions asked for directly. No key is recorded, and no motion takes time to enter.
void step_with_actions(State& state, const Matchup& matchup, PerSide<Action> actions);

}  // namespace icebreaker
