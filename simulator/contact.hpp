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

// Something that happens to a fighter within a frame. The engine of 5.2 makes its sounds of these.
struct FighterEvent {
  enum class Kind : std::uint8_t {
    starts,     // An action, perhaps the running one.
    is_forced,  // Into an action, by a hit.
    has_moved,  // Before the bodies are separated and kept on the stage.
  };

  Kind kind = Kind::starts;
  Side side = Side::p1;
  Action action = Action::neutral;
  Fighter fighter;  // Just before that action.
};

// The same, and it replaces `events` too.
void step(State& state, const Matchup& matchup, PerSide<Key> keys, std::vector<Contact>& contacts,
          std::vector<FighterEvent>& events);

}  // namespace icebreaker
