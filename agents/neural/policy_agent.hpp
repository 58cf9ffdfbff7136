// Plays a trained policy, in the jar and in the referee.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/neural/policy.hpp"

namespace icebreaker {

struct PolicyPlay {
  std::shared_ptr<const Policy> policy;
  double temperature = 1;
  std::optional<bool> masked;  // In place of the policy's own word.

  // For the choice that the controls now want.
  [[nodiscard]] ActionMask mask(const Controls& controls) const;
};

// How this agent plays, if it is no more than a policy. Many of those can share a batch.
std::optional<PolicyPlay> policy_play_of(const AgentSpec& agent);

}  // namespace icebreaker
