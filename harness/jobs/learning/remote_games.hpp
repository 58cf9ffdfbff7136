// Games played on another MPI rank. They travel whole, so that rank needs none of our files but a
// .bot. Matchups and steps go as they lie in memory, so it must run the same build.
#pragma once

#include "harness/jobs/learning/training_games.hpp"
#include "harness/runs/runner/cluster.hpp"

namespace icebreaker {

// On rank 0. While it lasts, it sends each policy only once.
class RemoteGames {
 public:
  explicit RemoteGames(int rank) : rank_(rank) {}

  // As play_training_games().
  std::vector<Rounds> operator()(std::span<const TrainingGame> orders);

 private:
  int rank_;
  std::vector<std::shared_ptr<const Weights>> sent_;
};

// On the other ranks, for Cluster::serve().
class TrainingGameHost {
 public:
  Json operator()(const Json& request);

 private:
  std::vector<std::shared_ptr<const Policy>> policies_;
};

}  // namespace icebreaker
