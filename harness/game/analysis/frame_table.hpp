// A replay's frames as columns of numbers, for NumPy and for CSV alike.
#pragma once

#include "simulator/verify.hpp"

namespace icebreaker {

struct FighterColumn {
  std::string_view name;
  int (*of)(const Fighter& fighter, const Character& character);
  std::span<const std::string_view> value_names;  // For an enum.
};

// Each is of a fighter after the frame.
std::span<const FighterColumn> fighter_columns();

// A header, and a row for each frame that matches.
std::string frames_csv(const Replay& replay, const Matchup& matchup);

}  // namespace icebreaker
