// How training varies its games, so that a network is at home in those that it has not met.
#pragma once

#include <vector>

#include "simulator/random.hpp"
#include "simulator/rebalance.hpp"

namespace icebreaker {

// Each share is of all the games.
struct Variety {
  double rebalanced_share = 0;
  int widest_spread_percent = usual_spread_percent;
  double unlike_share = 0;  // P2 has a character from another of the matchups.
  double other_rules_share = 0;
};

Matchup draw_matchup(const std::vector<Matchup>& matchups, const Variety& variety, Random& random);

}  // namespace icebreaker
