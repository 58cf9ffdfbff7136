// How successive halving (Karnin, Koren and Somekh, 2013) shares out a budget of rollouts.
#pragma once

#include <algorithm>
#include <bit>

namespace icebreaker {

// Each phase gets an equal share, and tries every candidate left at least once. A budget too small
// for that has fewer phases, and then fewer candidates.
struct Halving {
  constexpr Halving(int budget, int proposed)
      : candidates(std::clamp(budget, 1, proposed)),
        phases(std::min(static_cast<int>(std::bit_width(static_cast<unsigned>(candidates - 1))),
                        budget / candidates)),
        rollouts_per_phase(phases == 0 ? 0 : budget / phases) {}

  // How many candidates run in this phase, counted from 0.
  [[nodiscard]] constexpr int field(int phase) const { return ((candidates - 1) >> phase) + 1; }
  // How many more rollouts each of them gets in it.
  [[nodiscard]] constexpr int rollouts_each(int phase) const {
    return rollouts_per_phase / field(phase);
  }

  int candidates;
  int phases;
  int rollouts_per_phase;
};

}  // namespace icebreaker
