// What `tune` does to an agent's network before it turns to the numbers.
#pragma once

#include "harness/catalogue/catalogue.hpp"
#include "harness/learning/ppo.hpp"
#include "harness/tuning/campaign.hpp"

namespace icebreaker {

struct NetworkTuningSettings {
  explicit NetworkTuningSettings(Parameters& parameters);

  int standard_steps;
  int speedrunning_steps;
};

// The champion speedruns by other rewards, and with no network in its model of the opponent. This
// sets what its profile leaves to the defaults or the shipped profile. Any other agent stays as it
// is.
AgentSpec prepared_to_speedrun(AgentSpec agent);

class NetworkTuning {
 public:
  // The plan's start must have a trainable network. In Standard it meets itself, and `pool` now and
  // then. In Speedrunning it meets only `pool`, or else MctsAi's stand-ins.
  NetworkTuning(const Campaign::Plan& plan, std::vector<Entrant> pool, Catalogue& catalogue,
                const Crew& crew);
  NetworkTuning(const NetworkTuning&) = delete;
  NetworkTuning& operator=(const NetworkTuning&) = delete;
  ~NetworkTuning() = default;

  Trainer& trainer() { return *trainer_; }
  // The start, with the weights as they now are.
  [[nodiscard]] AgentSpec agent(const std::string& made_by) const;

 private:
  AgentSpec start_;
  Course course_;
  std::unique_ptr<Trainer> trainer_;
};

}  // namespace icebreaker
