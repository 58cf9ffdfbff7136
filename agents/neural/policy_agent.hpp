// Plays a trained policy, in the jar, in the referee and in training alike.
#pragma once

#include <functional>

#include "agents/agent_table.hpp"
#include "agents/neural/policy.hpp"

namespace icebreaker {

// One choice, as a trainer needs it.
struct Decision {
  int round = 0;  // From 0.
  int frame = 0;  // The first that it can affect.
  std::span<const float> observation;
  ActionMask mask{};
  int action = 0;
  float chance = 0;
  float value = 0;
};

struct PolicyPlay {
  std::shared_ptr<const Policy> policy;
  double temperature = 1;
  std::function<void(const Decision&)> listener;
  std::optional<bool> masked;  // In place of the policy's own word.
};

std::unique_ptr<Agent> make_policy_agent(PolicyPlay play, std::uint64_t seed);

std::unique_ptr<Agent> make_sac(Parameters& parameters, std::uint64_t seed);
std::unique_ptr<Agent> make_ppo(Parameters& parameters, std::uint64_t seed);

}  // namespace icebreaker
