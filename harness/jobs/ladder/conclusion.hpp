// What a run has shown, in words, for the top of its report.
#pragma once

#include "harness/jobs/ladder/standings.hpp"

namespace icebreaker {

// Whether the games show that one of these two entrants is stronger than the other.
std::string difference_text(const Standings& standings, const std::vector<std::string>& labels,
                            int first, int second);

}  // namespace icebreaker
