#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

// The server does not say which row made an attack, so it is known by its values.
struct ShownAttack {
  AttackData data;
  int left = 0;
  int top = 0;
  int age = 0;
  int vx = 0;
  Side owner = Side::p1;
};

ShownAttack shown_attack(const Attack& attack, const Matchup& matchup);
// Throws InputError if its owner has no such row.
Attack attack_from(const ShownAttack& shown, const Matchup& matchup);

// pyftg's x and y are the body's centre, and ours the sprite's corner. Set the action and facing
// first.
inline void place_by_body(Fighter& fighter, const Box& body, const Character& character,
                          int sprite_width) {
  const Box& row = character[fighter.action].body;
  fighter.x = body.left - (fighter.facing_right ? row.left : sprite_width - row.right);
  fighter.y = body.top - row.top;
}

}  // namespace icebreaker
