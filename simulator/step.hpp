// One frame of a fight, by the rules of FightingICE 4.50 or DareFightingICE 7.1. This is the
// reference for the batch.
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

// In 7.1 a sprite at or beyond these is cornered, whatever its character and facing.
inline constexpr int left_corner = -180;
inline constexpr int right_corner = 720;

// What 7.1 starts when a fighter in the air meets the floor.
inline Action touchdown_action(const Character& character) {
  return character[Action::landing].lands ? Action::landing : Action::stand;
}

// The recovery that follows if this action guards against this type of attack.
std::optional<Action> guard_recovery(Action action, AttackType type);

// The action that this key would start on this frame, if any.
std::optional<Action> action_started_by(Key held, Fighter fighter, const Character& character,
                                        int frame);

// For setting a state up by hand: the fighter begins this action whatever it is doing, for nothing.
void begin_action(State& state, const Matchup& matchup, Side side, Action action);

// Plays frame `state.frame`. The caller stops at round_over().
void step(State& state, const Matchup& matchup, PerSide<Key> keys);

// The same, but a fighter without a key is left alone, as the official Simulator leaves it. That
// also lacks 7.1's change to the combo count.
void step_with_some_keys(State& state, const Matchup& matchup, PerSide<std::optional<Key>> keys);

// The same, with actions asked for directly. No key is recorded, and no motion takes time to enter.
void step_with_actions(State& state, const Matchup& matchup, PerSide<Action> actions);

}  // namespace icebreaker
