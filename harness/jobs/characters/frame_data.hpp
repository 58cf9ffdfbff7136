// What players look up about a move, measured in the simulator.
#pragma once

#include <optional>

#include "harness/base/tables/table.hpp"
#include "simulator/character.hpp"

namespace icebreaker {

struct MoveFacts {
  int start_up = 0;  // Frames before the first that can hit.
  int active = 0;    // For a projectile, its life.
  int recovery = 0;
  int reach = 0;  // In pixels from the standing body's centre.
  // Frames by which the attacker is free first, after contact on the first active frame. None for
  // a move in the air, where it depends on the height, or for one that makes no contact.
  std::optional<int> on_hit;
  std::optional<int> on_guard;
};

MoveFacts facts_of(Action move, const Character& character);

Table frame_data_table(const Character& character);

}  // namespace icebreaker
