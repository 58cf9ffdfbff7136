#include "agents/prediction/state_history.hpp"

#include <algorithm>
#include <bit>

#include "agents/prediction/habit_model.hpp"
#include "simulator/step.hpp"

namespace icebreaker {

static_assert(hidden_frames <= Script::capacity);
static_assert(StateHistory::length == 16, "control_after_ has a bit for each");

void StateHistory::branch_from(const StateHistory& other, int frame) {
  parent_ = &other;
  branched_at_ = frame;
  first_ = other.first_;
  asked_ = other.asked_;
  control_after_ = other.control_after_;
  copy_state(other.at(frame), states_[slot(frame)].state);
}

void StateHistory::show(const State& state) {
  const bool follows = state.frame == last_shown_ + 1 && state.frame > 0;
  if (!follows && state.frame != last_shown_) first_ = state.frame;
  last_shown_ = state.frame;
  copy_state(state, states_[slot(state.frame)].state);
  if (follows) note_frame(state.frame - 1);
}

[[gnu::flatten]] void StateHistory::simulate(int frame, PerSide<Key> keys) {
  State& next = states_[slot(frame + 1)].state;
  copy_state(at(frame), next);
  step(next, *matchup_, keys);
  note_frame(frame);
}

void StateHistory::note_frame(int frame) {
  const State& after = at(frame + 1);
  for (const Side side : both_sides) {
    asked_[slot(frame)][side] =
        choice_between(at(frame), after, side).value_or(resting_move.action);
    control_after_[side] &= ~(1U << slot(frame));
    control_after_[side] |= (after.fighters[side].control ? 1U : 0U) << slot(frame);
  }
}

void StateHistory::forecast(Side side, int frame, Forecast& forecast) const {
  ScriptedGame game = begin_forecast(side, frame, forecast);
  copy_state(*game.start, forecast.state);
  game.controls = play(forecast.state, *matchup_, game.script);
  finish_forecast(side, game, forecast);
}

// By actions, because the opponent's keys are never shown.
ScriptedGame StateHistory::begin_forecast(Side side, int frame, Forecast& forecast,
                                          int hidden) const {
  const int shown = std::max(first_, frame - std::min(hidden, hidden_frames));
  ScriptedGame game{&at(shown), &forecast.state, {.frames = frame - shown}};
  const Action held = held_action(game.start->fighters[other(side)]);
  for (int i = 0; i < game.script.frames; ++i) {
    game.script.actions[i][side] = asked_[slot(shown + i)][side];
    game.script.actions[i][other(side)] = held;
  }
  return game;
}

void StateHistory::finish_forecast(Side side, const ScriptedGame& played,
                                   Forecast& forecast) const {
  const int shown = played.start->frame;
  const int frames = played.script.frames;
  const unsigned hidden = (1U << frames) - 1;
  const unsigned told = std::rotr(control_after_[side], static_cast<int>(slot(shown)));
  forecast.surprising_frames = std::popcount((played.controls[side] >> 1U ^ told) & hidden);
  forecast.their_free_frames = std::popcount(played.controls[other(side)] & hidden);
  forecast.state.fighters[side].control = at(shown + frames).fighters[side].control;
}

}  // namespace icebreaker
