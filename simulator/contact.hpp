// What happened when an attack met a body. A state alone does not say: a projectile lands while its
// owner does something else.
#pragma once

#include <vector>

#include "simulator/state.hpp"

namespace icebreaker {

struct Contact {
  enum class Outcome : std::uint8_t { hit, guarded, missed };  // A throw misses in the air.

  Side attacker = Side::p1;
  Action move = Action::neutral;  // That made the attack.
  Outcome outcome = Outcome::hit;
  int damage = 0;  // With the combo bonus, and past 0 HP.
  Fighter victim;  // Just before.
};

// As step(). It replaces `contacts` with those of this frame, in order.
void step(State& state, const Matchup& matchup, PerSide<Key> keys, std::vector<Contact>& contacts);

}  // namespace icebreaker
