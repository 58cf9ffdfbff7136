// The faults of a weaker player, as a function of the strength.
#pragma once

#include <limits>

namespace icebreaker {

// The champion has these defaults.
struct Handicap {
  static Handicap at(double strength);

  int reaction_frames = 0;  // It sees this much later than the game makes it.
  double search_share = 1;  // Of its rollouts.
  double extra_noise = 0;   // On its preferences among the moves that the network proposes.
  double hesitation = 0;    // The chance that it pauses when it gets control back.
  double pause_frames = 0;  // On average.
  double guard_share = 1;   // Of those pauses. In the others it only stands.
  // The most attacks that it adds to a blow that has landed.
  double follow_ups = std::numeric_limits<double>::infinity();
};

}  // namespace icebreaker
