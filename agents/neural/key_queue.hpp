// The steppings in which an action is only a name for some keys.
#pragma once

#include "agents/neural/interface.hpp"
#include "agents/official_keys.hpp"

namespace icebreaker {

// On each frame call observe(), then take() if wants_action(), then key().
class KeyQueue {
 public:
  explicit KeyQueue(Stepping stepping = Stepping::frameskip) : stepping_(stepping) {}

  // `is_shown` is false for an empty frame.
  void observe(bool is_shown, bool in_control) {
    if (!is_shown) *this = KeyQueue(stepping_);
    const bool is_free = (in_control || !skips_frames()) && !has_keys();
    wants_action_ = is_shown && (stepping_ == Stepping::every_frame || is_free);
  }
  [[nodiscard]] bool wants_action() const { return wants_action_; }

  void take(Action action, bool facing_right) {
    if (has_keys()) return;
    queued_ = OfficialKeys(action, facing_right);
    const bool guards = action >= Action::stand_guard && action <= Action::air_guard;
    if (guards && stepping_ == Stepping::long_guards) guard_frames_ = long_guard_frames;
  }

  // With frames skipped, a decision's own frame sends nothing, and the last key stays held.
  Key key() {
    if (skips_frames() && wants_action_) return held_ = key::none;
    if (guard_frames_ > 0) --guard_frames_;
    if (!queued_.empty()) held_ = queued_.take();
    return held_;
  }

 private:
  static constexpr int long_guard_frames = 49;

  [[nodiscard]] bool skips_frames() const {
    return stepping_ == Stepping::frameskip || stepping_ == Stepping::long_guards;
  }
  [[nodiscard]] bool has_keys() const { return !queued_.empty() || guard_frames_ > 0; }

  Stepping stepping_;
  bool wants_action_ = false;
  Key held_ = key::none;
  std::uint8_t guard_frames_ = 0;
  OfficialKeys queued_;
};

}  // namespace icebreaker
