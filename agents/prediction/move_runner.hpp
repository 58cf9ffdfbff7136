// For agents that choose whole moves: says when one is wanted, and turns it into keys.
#pragma once

#include "agents/action_list.hpp"
#include "agents/prediction/reach.hpp"
#include "agents/prediction/timeline.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {

// Whether it has control, or will within two frames.
inline bool is_nearly_free(const Fighter& fighter, const Character& character) {
  return frames_until_free(fighter, character) <= Pilot::lead_frames;
}
// Whether a move, or a cancel, could start within two frames.
inline bool can_choose(const Fighter& fighter, const Character& character) {
  return is_nearly_free(fighter, character) || fighter.may_cancel(0, character, Pilot::lead_frames);
}
// The moves that can start. While only a cancel can, those and the resting guard.
ActionList options_for(const Fighter& fighter, const Character& character);

// A move on its way to becoming keys.
class MoveEntry {
 public:
  MoveEntry() = default;
  MoveEntry(Action action, int frames) : action_(action), frames_left_(frames) {}
  // A walk, guard or wait lasts a few frames. Any other move lasts until it has been entered.
  MoveEntry(Action action, const Fighter& fighter, const Character& character);

  [[nodiscard]] Action action() const { return action_; }
  [[nodiscard]] int frames_left() const { return frames_left_; }
  [[nodiscard]] bool is_over() const { return frames_left_ == 0; }
  // Once it is over, the resting guard.
  Key key(const Fighter& fighter, const Character& character, int frame) {
    return is_over() ? key_for(resting_lever, key::none, fighter.facing_right)
                     : enter(fighter, character, frame);
  }

 private:
  Key enter(const Fighter& fighter, const Character& character, int frame);

  Action action_ = Action::stand;
  int frames_left_ = 0;
};

// Says when a move is wanted, from forecasts of its own fighter.
struct MovePacer {
  // Call it first on each frame. If so, nothing can be done yet, and see() is skipped.
  bool dozes(bool in_control) {
    wants_move = false;
    return --dozing_frames >= 0 && !in_control;
  }
  // It gives the fighter the true control flag.
  void see(Fighter& fighter, const Character& character, bool in_control, int next_frame);

  MoveEntry entry;
  int dozing_frames = 0;
  bool wants_move = false;
};

struct ComingChoice {
  // There are this many idle frames while a walk or a guard is held.
  static constexpr int farthest = Habits::hold_frames - 1;
  using Keys = boost::container::static_vector<Key, farthest>;

  Keys keys;  // Ours until then.
  Forecast forecast;
};

// On each frame call observe(), then start() if wants_move(), then key().
class MoveRunner {
 public:
  struct Snapshot {
    MovePacer pacer;
    Forecast forecast;
  };

  // The timeline must outlive this, and be shown each frame first.
  explicit MoveRunner(const Timeline& timeline) : timeline_(timeline) {}

  void observe();
  // True when the last move is over, and a new one can start within two frames.
  [[nodiscard]] bool wants_move() const { return pacer_.wants_move; }
  // Up to date whenever a move is wanted.
  [[nodiscard]] const Forecast& forecast() const { return forecast_; }
  [[nodiscard]] ActionList options() const { return options_for(self(), character()); }

  void start(Action action) { pacer_.entry = MoveEntry(action, self(), character()); }
  // Before observe(). It ends a walk, guard or wait early.
  void stop_holding() {
    if (character()[pacer_.entry.action()].control) pacer_.entry = {};
  }
  Key key() { return pacer_.entry.key(self(), character(), timeline_.next_frame()); }
  [[nodiscard]] const MovePacer& pacer() const { return pacer_; }
  [[nodiscard]] const MoveEntry& entry() const { return pacer_.entry; }

  // After key() has given `answer`: whether a move should be wanted within so many frames.
  bool foresee_choice(Key answer, ComingChoice& coming) const;

  [[nodiscard]] Snapshot snapshot() const { return {pacer_, forecast_}; }
  void restore(const Snapshot& snapshot);

 private:
  [[nodiscard]] const Fighter& self() const { return forecast_.state.fighters[timeline_.side()]; }
  [[nodiscard]] const Character& character() const {
    return timeline_.matchup().characters[timeline_.side()];
  }

  const Timeline& timeline_;
  MovePacer pacer_;
  Forecast forecast_;
};

}  // namespace icebreaker
