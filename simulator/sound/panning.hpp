// How loud OpenAL Soft makes a source in each ear.
#pragma once

#include "simulator/sound/clip.hpp"

namespace icebreaker {

struct Gains {
  float left = 0;
  float right = 0;
  bool operator==(const Gains&) const = default;
};

// A source's place from the listener, to the right and behind.
struct Bearing {
  int right = 0;
  int behind = 0;
  bool operator==(const Bearing&) const = default;
};

Gains gains_at(Bearing bearing, double own_gain, OpenAl version);

}  // namespace icebreaker
