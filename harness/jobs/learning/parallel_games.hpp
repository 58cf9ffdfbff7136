// Shares training games out over a process's threads. Who plays what changes no result.
#pragma once

#include "harness/jobs/learning/team.hpp"
#include "harness/jobs/learning/training_games.hpp"

namespace icebreaker {

// The numbers of the orders, with those first that are likely to take longest.
std::vector<int> longest_first(std::span<const TrainingGame> orders);

// As play_training_games(), on this process's part of the team.
std::vector<Rounds> play_on_threads(std::span<const TrainingGame> orders, Team& team);

}  // namespace icebreaker
