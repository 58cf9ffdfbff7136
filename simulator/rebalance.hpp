#pragma once

#include <cstdint>

#include "simulator/character.hpp"

namespace icebreaker {

// The same character with other attack numbers, to rehearse for unpublished motion data. Timing,
// damage, cost, reach and knock-back each change by up to 30%; movement and bodies stay.
Character rebalanced(Character character, std::uint64_t seed);

}  // namespace icebreaker
