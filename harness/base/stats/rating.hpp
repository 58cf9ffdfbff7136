// Elo ratings by maximum likelihood (the Bradley-Terry model).
#pragma once

#include <span>
#include <vector>

#include "harness/base/stats/intervals.hpp"

namespace icebreaker {

double expected_score(double elo_lead);

// All the rounds between two players.
struct HeadToHead {
  int first = 0;
  int second = 0;
  Sample half_points;  // The first's: 2 for a win, and 1 for a draw.
};

// Ratings average 0 among players who have met. So that a clean sweep has a finite rating, each
// player gets one extra draw, which is shared among its opponents.
//
// The bounds are those of a score test. For two players they are Sample::share()'s bounds on the
// points, so the lower bound of a player that wins everything keeps rising with more games. Its
// upper bound is far away, since such games cannot show how much stronger it is.
std::vector<Estimate> elo_ratings(int players, std::span<const HeadToHead> results);

struct EloLead {
  double value = 0;
  double low = 0;  // The lower bound of its 95% interval.
};

// Of one player over another, both of whom have played. Their own intervals cannot give this,
// because their errors are not independent.
EloLead elo_lead(int players, std::span<const HeadToHead> results, int first, int second);

}  // namespace icebreaker
