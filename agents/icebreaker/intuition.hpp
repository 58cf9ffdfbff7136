// The self-play network's opinion of a belief. Searches meet the same ones again and again, so
// opinions are remembered.
#pragma once

#include "agents/neural/policy.hpp"
#include "agents/neural/present_observation.hpp"

namespace icebreaker {

class Intuition {
 public:
  // The policy must read present-1 and choose moves. Both it and the matchup must outlive this.
  Intuition(const Policy& policy, const Matchup& matchup);

  // Its value is in HP. The result lasts until the next call.
  const Policy::Opinion& of(const Forecast& belief, Side side);

 private:
  struct Memory {
    std::uint64_t key = 0;
    Policy::Opinion opinion{};
  };

  const Policy& policy_;
  const Matchup& matchup_;
  std::vector<Memory> memories_;
  std::array<float, present_observation_size> observation_{};
  Network::Scratch scratch_;
};

}  // namespace icebreaker
