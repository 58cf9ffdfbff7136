#include "agents/prediction/move_runner.hpp"

#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// The wait for control, and then a motion's three keys.
constexpr int frames_to_enter = Pilot::lead_frames + 3;
// A prediction goes stale as new frames are shown.
constexpr int longest_doze = 3;

}  // namespace

ActionList options_for(const Fighter& fighter, const Character& character) {
  ActionList actions = affordable_actions(character, fighter);
  if (is_nearly_free(fighter, character)) return actions;
  const int level = character[fighter.action].cancel_level;
  ActionList cancels{fighter.stance == Stance::air ? Action::air : resting_move.action};
  for (const Action action : actions) {
    if (character[action].level <= level && action != cancels.front()) cancels.push_back(action);
  }
  return cancels;
}

MoveEntry::MoveEntry(Action action, const Fighter& fighter, const Character& character)
    : MoveEntry(action, character[action].control ? Habits::hold_frames : frames_to_enter) {
  // Declining a cancel must not cost the first frames of control.
  if (character[action].control && !is_nearly_free(fighter, character))
    frames_left_ =
        std::min(frames_left_, frames_until_free(fighter, character) - Pilot::lead_frames);
}

Key MoveEntry::enter(const Fighter& fighter, const Character& character, int frame) {
  const KeyPress press = next_key(action_, fighter, character, frame);
  frames_left_ = press.completes && !character[action_].control ? 0 : frames_left_ - 1;
  return press.key;
}

void MovePacer::see(Fighter& fighter, const Character& character, bool in_control, int next_frame) {
  // The control flag is certain, and the prediction is not.
  const bool stopped_unseen = fighter.control && !in_control;
  fighter.control = in_control;
  if (next_frame == 0 || stopped_unseen) {
    entry = {};
  } else if (entry.is_over()) {
    wants_move = can_choose(fighter, character);
    if (!wants_move && !fighter.confirmed) {
      dozing_frames =
          std::min(longest_doze, frames_until_free(fighter, character) - Pilot::lead_frames - 1);
    }
  }
}

void MoveRunner::observe() {
  if (pacer_.dozes(timeline_.in_control())) return;
  copy_forecast(timeline_.forecast(), forecast_);
  pacer_.see(forecast_.state.fighters[timeline_.side()], character(), timeline_.in_control(),
             timeline_.next_frame());
}

void MoveRunner::restore(const Snapshot& snapshot) {
  pacer_ = snapshot.pacer;
  forecast_ = snapshot.forecast;
}

bool MoveRunner::foresee_choice(Key answer, ComingChoice& coming) const {
  const Side side = timeline_.side();
  if (timeline_.next_frame() == 0) return false;
  copy_forecast(timeline_.forecast(), coming.forecast);
  State& state = coming.forecast.state;
  const Fighter& fighter = state.fighters[side];
  if (fighter.control != timeline_.in_control()) return false;
  const Levers held = command_for(held_action(timeline_.known().fighters[other(side)])).last();
  MoveEntry entry = pacer_.entry;
  for (coming.keys.clear(); std::ssize(coming.keys) < ComingChoice::farthest;) {
    coming.keys.push_back(answer);
    PerSide<Key> keys{answer, answer};
    keys[other(side)] = key_for(held, key::none, state.fighters[other(side)].facing_right);
    step(state, timeline_.matchup(), keys);
    if (entry.is_over() && can_choose(fighter, character())) return true;
    answer = entry.key(fighter, character(), state.frame);
  }
  return false;
}

}  // namespace icebreaker
