// The network's policy and value for a forecast. Searches meet the same ones again and again, so
// they are cached.
#pragma once

#include "agents/neural/policy.hpp"
#include "agents/neural/present_observation.hpp"

namespace icebreaker {

class EvaluationCache {
 public:
  // The policy must read present-1 and choose moves. Both it and the matchup must outlive this.
  EvaluationCache(const Policy& policy, const Matchup& matchup);

  // Its value is in HP. The result lasts until the next call.
  const Policy::Opinion& of(const Forecast& belief, Side side);

 private:
  struct Entry {
    std::uint64_t key = 0;
    Policy::Opinion opinion{};
  };

  const Policy& policy_;
  const Matchup& matchup_;
  std::vector<Entry> entries_;
  std::array<float, present_observation_size> observation_{};
  Network::Scratch scratch_;
};

}  // namespace icebreaker
