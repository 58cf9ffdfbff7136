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

class NetworkTuning {
 public:
  // The plan's start must have a trainable network. In Standard it meets itself, and `pool` now and
  // then. In Speedrunning it meets only `pool`, or else MctsAi's stand-ins.
  NetworkTuning(const Campaign::Plan& plan, std::vector<Entrant> pool, Catalogue& catalogue,
                const Workers& workers);
  NetworkTuning(const NetworkTuning&) = delete;
  NetworkTuning& operator=(const NetworkTuning&) = delete;
  ~NetworkTuning() = default;

  Trainer& trainer() { return *trainer_; }
  // The start, with the weights as they now are.
  [[nodiscard]] AgentSpec agent(const std::string& made_by) const;

 private:
  AgentSpec start_;
  TrainingSetup setup_;
  std::unique_ptr<Trainer> trainer_;
};

}  // namespace icebreaker
