#pragma once

#include "harness/base/tables/table.hpp"
#include "simulator/character.hpp"

namespace icebreaker {

// How a person enters each move, with its damage and cost.
Table move_list(const Character& character);

}  // namespace icebreaker
