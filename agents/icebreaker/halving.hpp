// How successive halving (Karnin, Koren and Somekh, 2013) shares out a budget of rollouts.
#pragma once

#include <algorithm>
#include <bit>

namespace icebreaker {

// Each heat gets an equal share, and tries every candidate left at least once. A budget too small
// for that has fewer heats, and then fewer candidates.
struct Halving {
  constexpr Halving(int budget, int proposed)
      : candidates(std::clamp(budget, 1, proposed)),
        heats(std::min(static_cast<int>(std::bit_width(static_cast<unsigned>(candidates - 1))),
                       budget / candidates)),
        rollouts_per_heat(heats == 0 ? 0 : budget / heats) {}

  // How many candidates run in this heat, counted from 0.
  [[nodiscard]] constexpr int field(int heat) const { return ((candidates - 1) >> heat) + 1; }
  // How many more rollouts each of them gets in it.
  [[nodiscard]] constexpr int rollouts_each(int heat) const {
    return rollouts_per_heat / field(heat);
  }

  int candidates;
  int heats;
  int rollouts_per_heat;
};

}  // namespace icebreaker
