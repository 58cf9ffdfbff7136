// Timeline::forecast(), for a referee that has the true frames.
//
// Up to the first hidden frame on which the opponent did more than hold its lever, the forecast is
// what really happened. So only the frames after that fork are played, and often there are none.
#pragma once

#include "agents/prediction/forecast.hpp"
#include "harness/game/referee/packed_past.hpp"

namespace icebreaker {

class LaneForecast {
 public:
  LaneForecast(Side side, int hidden) : side_(side), hidden_(hidden) {}

  // Returns whether it needs a leg to bring it up to the present, and has added that.
  bool plan(const PackedPast& past, LegQueue& legs, void* owner);

  // These are quick once that leg has been played, and right in any case.
  void read(const PackedPast& past, Forecast& forecast) const;
  // Of that, only the side's own fighter, less its attack.
  void read_self(const PackedPast& past, Fighter& self) const;

 private:
  [[nodiscard]] const PackedGame* ready(const PackedPast& past) const;
  [[nodiscard]] Holding holding_in(const PackedPast& past) const;

  Side side_;
  int hidden_;
  std::int16_t held_ = lever::neutral;
  int fork_ = -1;     // The frames up to this one are as they were forecast.
  int reached_ = -1;  // The frame of `game_`, if that follows from the fork.
  int planned_ = -1;  // The present, when it was last planned.
  PackedGame game_{};
};

}  // namespace icebreaker
