// What `tune` does to an agent's network before it turns to the numbers.
#pragma once

#include "harness/jobs/learning/ppo.hpp"
#include "harness/jobs/tuning/campaign.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"

namespace icebreaker {

struct NetworkTuningSettings {
  explicit NetworkTuningSettings(Parameters& parameters);

  int standard_steps;
  int speedrunning_steps;
};

// Returns the plan's start, which must have a trainable network, with new weights. In Standard it
// meets itself, and `pool` now and then. In Speedrunning it meets only `pool`, or else MctsAi's
// stand-ins.
AgentSpec tune_network(const Campaign::Plan& plan, std::vector<Entrant> pool, Catalogue& catalogue,
                       const Workers& workers, const TrainingRun& run, const JobControl& control);

}  // namespace icebreaker
