// The moments when a weaker player does not press on: it hesitates, or lets a combo drop.
#pragma once

#include "agents/icebreaker/strength/handicap.hpp"
#include "agents/prediction/timeline.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

class Lapses {
 public:
  // The timeline must outlive this.
  Lapses(const Timeline& timeline, Random random) : timeline_(timeline), random_(random) {}

  // Call it on every frame.
  void observe();
  // On a frame with a choice: what it holds in place of choosing, if anything.
  std::optional<Action> instead(const Forecast& forecast, const Handicap& handicap);
  // Otherwise, tell it the choice.
  void note(Action chosen);

  [[nodiscard]] bool drops_a_combo() const { return drops_a_combo_; }

 private:
  const Timeline& timeline_;
  Random random_;
  bool was_busy_ = false;  // Since its last choice.
  int pause_left_ = 0;     // Frames in control.
  bool guards_ = true;
  int their_free_frames_ = 0;  // In a row, of those shown.
  int attacks_ = 0;            // Since they were last free.
  double combo_share_ = 1;     // Of the handicap's follow-ups, for the present combo.
  bool drops_a_combo_ = false;
};

}  // namespace icebreaker
