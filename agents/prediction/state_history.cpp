#include "agents/prediction/state_history.hpp"

#include <algorithm>

#include "agents/prediction/habit_model.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// What the keys for an action come to, once a fighter has landed or left the ground.
Action in_stance(Action action, const Fighter& fighter) {
  const bool airborne = fighter.stance == Stance::air;
  return can_be_asked_for(action, airborne) ? action : airborne ? Action::air : Action::stand;
}

}  // namespace

void StateHistory::show(const State& state) {
  const bool follows = state.frame == last_shown_ + 1 && state.frame > 0;
  if (!follows && state.frame != last_shown_) first_ = state.frame;
  last_shown_ = state.frame;
  entries_[state.frame % length].state = state;
  if (follows) note_choices(state.frame);
}

void StateHistory::simulate(int frame, PerSide<Key> keys) {
  State& next = entries_[(frame + 1) % length].state;
  copy_state(at(frame), next);
  step(next, matchup_, keys);
  note_choices(frame + 1);
}

void StateHistory::note_choices(int frame) {
  for (const Side side : both_sides)
    entries_[frame % length].asked[side] =
        choice_between(at(frame - 1), at(frame), side).value_or(resting_move.action);
}

void StateHistory::forecast(Side side, int frame, Forecast& forecast) const {
  copy_state(at(std::max(first_, frame - hidden_frames)), forecast.state);
  // By actions, because the opponent's keys are never shown.
  State& state = forecast.state;
  const Action held = held_action(state.fighters[other(side)]);
  forecast.surprising_frames = forecast.their_free_frames = 0;
  while (state.frame < frame) {
    if (state.fighters[other(side)].control) ++forecast.their_free_frames;
    PerSide<Action> actions{};
    actions[side] =
        in_stance(entries_[(state.frame + 1) % length].asked[side], state.fighters[side]);
    actions[other(side)] = in_stance(held, state.fighters[other(side)]);
    step_with_actions(state, matchup_, actions);
    if (at(state.frame).fighters[side].control != state.fighters[side].control)
      ++forecast.surprising_frames;
  }
  forecast.state.fighters[side].control = at(frame).fighters[side].control;
}

}  // namespace icebreaker
