// The frames of a round, shown or imagined, and what either side would believe on each of them.
#pragma once

#include <vector>

#include "agents/prediction/timeline.hpp"

namespace icebreaker {

class Chronicle {
 public:
  // It keeps this many of the latest frames.
  static constexpr int length = 256;

  // The matchup must outlive this.
  explicit Chronicle(const Matchup& matchup) : matchup_(matchup), pages_(length) {}

  // Anything later is forgotten. After missed frames, so is everything earlier.
  void show(const State& state);
  // Plays this frame, and so writes the next.
  void imagine(int frame, PerSide<Key> keys);

  [[nodiscard]] const State& at(int frame) const { return pages_[frame % length].state; }
  // As Timeline::forecast() would be for that side, with the control flag that it has been told.
  void believe(Side side, int frame, Forecast& forecast) const;

 private:
  struct Page {
    State state;
    PerSide<Action> asked{};  // On the frame before.
  };

  void note_choices(int frame);

  const Matchup& matchup_;
  std::vector<Page> pages_;
  int first_ = 0;
  int last_shown_ = -1;
};

}  // namespace icebreaker
