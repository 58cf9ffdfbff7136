#pragma once

#include <cstdint>

#include "simulator/character.hpp"

namespace icebreaker {

inline constexpr int usual_spread_percent = 30;

// The same character with other attack numbers, to rehearse for unpublished motion data. Timing,
// damage, cost, reach and knock-back each change by up to the spread; movement and bodies stay.
Character rebalanced(Character character, std::uint64_t seed,
                     int spread_percent = usual_spread_percent);

}  // namespace icebreaker
