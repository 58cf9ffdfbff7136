// A random start for a round, so that players who use no seed do not repeat one game.
#pragma once

#include <vector>

#include "simulator/random.hpp"
#include "simulator/state.hpp"

namespace icebreaker {

enum class Openings : std::uint8_t { when_needed, always, never };
inline constexpr std::array<std::string_view, 3> opening_names{"auto", "always", "never"};

// Up to a second of keys that only move the fighters, in spells of a few frames.
inline std::vector<PerSide<Key>> random_opening(std::uint64_t seed) {
  constexpr std::array<Key, 8> moves{key::none,           key::left,           key::right,
                                     key::down,           key::left,           key::right,
                                     key::up | key::left, key::up | key::right};
  constexpr int spells = 4;
  Random random(seed);
  std::vector<PerSide<Key>> keys;
  for (int spell = 0; spell < spells; ++spell) {
    const PerSide<Key> held{random.pick(moves), random.pick(moves)};
    keys.insert(keys.end(), random.between(4, frames_per_second / spells), held);
  }
  return keys;
}

}  // namespace icebreaker
