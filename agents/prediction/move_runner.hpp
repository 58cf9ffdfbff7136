// For agents that choose whole moves: says when one is wanted, and turns it into keys.
#pragma once

#include "agents/action_list.hpp"
#include "agents/prediction/timeline.hpp"

namespace icebreaker {

// On each frame call observe(), then start() if wants_move(), then key().
class MoveRunner {
 public:
  // The timeline must outlive this, and be shown each frame first.
  explicit MoveRunner(const Timeline& timeline) : timeline_(timeline) {}

  void observe();
  // True when the last move is over, and a new one can start within two frames.
  [[nodiscard]] bool wants_move() const { return wants_move_; }
  // Up to date whenever a move is wanted.
  [[nodiscard]] const Forecast& forecast() const { return forecast_; }
  // The moves that can start. While only a cancel can, those and the resting guard.
  [[nodiscard]] ActionList options() const;

  // A walk, guard or wait lasts a few frames. Any other move lasts until it has been entered.
  void start(Action action);
  Key key();

 private:
  [[nodiscard]] const Fighter& self() const { return forecast_.state.fighters[timeline_.side()]; }
  [[nodiscard]] const Character& character() const {
    return timeline_.matchup().characters[timeline_.side()];
  }

  const Timeline& timeline_;
  Forecast forecast_;
  Action move_ = Action::stand;
  int frames_left_ = 0;
  int dozing_frames_ = 0;  // In which nothing can be done, so nothing is predicted.
  bool wants_move_ = false;
};

}  // namespace icebreaker
