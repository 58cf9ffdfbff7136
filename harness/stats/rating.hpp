// Elo ratings by maximum likelihood (the Bradley-Terry model).
#pragma once

#include <vector>

#include "harness/stats/intervals.hpp"

namespace icebreaker {

double expected_score(double elo_lead);

// points[a][b] is what a scored against b, a draw being a half. Ratings average 0 among players
// who have met. Each pair that met gets one extra draw, so that a clean sweep has a finite rating.
// The intervals take design_effects[a][b] of their rounds as one independent round, or 1 without
// it.
using CrossTable = std::vector<std::vector<double>>;
std::vector<Estimate> elo_ratings(const CrossTable& points, const CrossTable& design_effects = {});

}  // namespace icebreaker
