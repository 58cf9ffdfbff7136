#include "agents/prediction/move_runner.hpp"

#include "agents/prediction/reach.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {
namespace {

// The wait for control, and then a motion's three keys.
constexpr int frames_to_enter = Pilot::lead_frames + 3;
// A prediction goes stale as new frames are shown.
constexpr int longest_doze = 3;

bool is_nearly_free(const Fighter& fighter, const Character& character) {
  return frames_until_free(fighter, character) <= Pilot::lead_frames;
}

bool may_cancel_soon(const Fighter& fighter, const Character& character) {
  const Motion& motion = character[fighter.action];
  return fighter.confirmed && motion.cancel_level >= 0 &&
         motion.frames - fighter.timer + Pilot::lead_frames >= motion.cancel_frame;
}

}  // namespace

void MoveRunner::observe() {
  wants_move_ = false;
  const bool in_control = timeline_.in_control();
  if (--dozing_frames_ >= 0 && !in_control) return;
  forecast_ = timeline_.forecast();
  Fighter& fighter = forecast_.state.fighters[timeline_.side()];
  // The control flag is certain, and the prediction is not.
  const bool stopped_unseen = fighter.control && !in_control;
  fighter.control = in_control;
  if (timeline_.next_frame() == 0 || stopped_unseen) {
    frames_left_ = 0;
  } else if (frames_left_ == 0) {
    wants_move_ = is_nearly_free(fighter, character()) || may_cancel_soon(fighter, character());
    if (!wants_move_ && !fighter.confirmed) {
      dozing_frames_ =
          std::min(longest_doze, frames_until_free(fighter, character()) - Pilot::lead_frames - 1);
    }
  }
}

ActionList MoveRunner::options() const {
  ActionList actions = affordable_actions(character(), self());
  if (is_nearly_free(self(), character())) return actions;
  const int level = character()[self().action].cancel_level;
  ActionList cancels{self().stance == Stance::air ? Action::air : resting_move.action};
  for (const Action action : actions) {
    if (character()[action].level <= level && action != cancels.front()) cancels.push_back(action);
  }
  return cancels;
}

void MoveRunner::start(Action action) {
  move_ = action;
  frames_left_ = character()[action].control ? Habits::hold_frames : frames_to_enter;
  // Declining a cancel must not cost the first frames of control.
  if (character()[action].control && !is_nearly_free(self(), character()))
    frames_left_ =
        std::min(frames_left_, frames_until_free(self(), character()) - Pilot::lead_frames);
}

Key MoveRunner::key() {
  if (frames_left_ == 0) return key_for(resting_lever, key::none, self().facing_right);
  const KeyPress press = next_key(move_, self(), character(), timeline_.next_frame());
  frames_left_ = press.completes && !character()[move_].control ? 0 : frames_left_ - 1;
  return press.key;
}

}  // namespace icebreaker
