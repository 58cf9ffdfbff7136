// The text of the official server's logs of one game.
#pragma once

#include "harness/game/referee/game_result.hpp"

namespace icebreaker {

// How their names begin.
inline std::string_view log_prefix(bool knockouts) { return knockouts ? "HPMode_" : "TimeMode_"; }

// For log/point.
std::string point_log(const std::vector<RoundResult>& rounds);
// For log/style. Empty if neither character has style scores.
std::string style_log(const GameResult& result, const Matchup& matchup);

}  // namespace icebreaker
