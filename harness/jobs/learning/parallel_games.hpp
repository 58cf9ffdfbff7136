// Shares training games out over threads and MPI ranks. Who plays what changes no result.
#pragma once

#include "harness/jobs/learning/training_games.hpp"
#include "harness/runs/runner/runner.hpp"

namespace icebreaker {

// As play_training_games(). The calling thread is one of the workers, and joins in when `meanwhile`
// has returned.
std::vector<Rounds> play_training_games(std::span<const TrainingGame> orders,
                                        const Workers& workers,
                                        const std::function<void()>& meanwhile = {});

// On the other ranks, for Cluster::serve().
class TrainingGameHost {
 public:
  Json operator()(const Json& request);

 private:
  std::vector<std::shared_ptr<const Policy>> policies_;
};

}  // namespace icebreaker
