// Measures an agent against each of the competition's rules.
#pragma once

#include <map>

#include "harness/lineup/catalogue/limits.hpp"
#include "harness/lineup/entrants/entrant.hpp"
#include "simulator/character.hpp"

namespace icebreaker {

struct Finding {
  bool passed = false;
  std::string figure;
};

// A rule is missing if an earlier breach ended the game before it could be measured.
using Findings = std::map<Rule, Finding>;

// One game against `random` under the strict referee.
Findings check_native(const Entrant& entrant, const Matchup& matchup, const Venue& venue);

// Packages the agent, and shows the jar a recorded game in a real JVM under strace.
Findings check_jar(const Entrant& entrant, const Matchup& matchup, const Venue& venue);

}  // namespace icebreaker
