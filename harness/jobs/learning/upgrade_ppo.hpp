// Brings PPO's part of an earlier checkpoint up to today's.
#pragma once

#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/learning/gradient_descent.hpp"

namespace icebreaker {

// Before version 3 the optimiser was in libtorch's format, which only libtorch reads, and the next
// games were to be played by weights that were one update old.
inline Json upgraded_ppo(Json saved, const Layers& shapes, Descent kind) {
  if (!saved.at("learner").is_binary()) return saved;
  saved["learner"] =
      optimiser_json(backend().read_optimiser(bytes_of(saved["learner"]), shapes, kind));
  saved.erase("next");
  return saved;
}

}  // namespace icebreaker
