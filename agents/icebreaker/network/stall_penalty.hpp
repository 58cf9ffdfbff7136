// A reason to close in. The network looks only a few seconds ahead, so to it a stand-off costs
// nothing, and a waiting opponent could hold it to a draw.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

class StallPenalty {
 public:
  // `growth` is the HP that being 100 pixels closer gains with each second of a stand-off. The
  // matchup must outlive this.
  StallPenalty(const Matchup& matchup, Side side, double growth)
      : matchup_(matchup), side_(side), growth_(growth) {}

  // Call it on every frame.
  void observe(const State& shown);
  // Since the last blow. It is 0 while we lead, since the clock is then on our side.
  [[nodiscard]] int stand_off_frames() const { return lead_ > 0 ? 0 : quiet_frames_; }
  // In HP.
  [[nodiscard]] double cost_of_distance(const State& state) const;

 private:
  const Matchup& matchup_;
  Side side_;
  double growth_;
  int lead_ = 0;
  int quiet_since_ = 0;
  int quiet_frames_ = 0;
};

}  // namespace icebreaker
