#include "agents/icebreaker/network/stall_penalty.hpp"

#include <algorithm>
#include <utility>

namespace icebreaker {
namespace {

// Ordinary footwork takes this long.
constexpr int patient_frames = 6 * frames_per_second;
// In pixels between centres. Most attacks reach this far.
constexpr int close_enough = 130;

}  // namespace

void StallPenalty::observe(const State& shown) {
  const int lead = shown.fighters[side_].hp - shown.fighters[other(side_)].hp;
  if (std::exchange(lead_, lead) != lead || shown.frame < quiet_since_) quiet_since_ = shown.frame;
  quiet_frames_ = shown.frame - quiet_since_;
}

double StallPenalty::cost_of_distance(const State& state) const {
  if (stand_off_frames() <= patient_frames) return 0;
  const int gap = std::max(0, distance_x(state, matchup_) - close_enough);
  return growth_ * (quiet_frames_ - patient_frames) / frames_per_second * gap / 100;
}

}  // namespace icebreaker
