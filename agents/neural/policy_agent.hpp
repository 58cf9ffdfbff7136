// Plays a trained policy, in the jar and in the referee.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/neural/policy.hpp"

namespace icebreaker {

struct PolicyPlay {
  std::shared_ptr<const Policy> policy;
  double temperature = 1;
  std::optional<bool> masked;  // In place of the policy's own word.

  // What it chooses among, when the controls offer these.
  [[nodiscard]] ActionMask mask(const ActionMask& offered) const;
};

// How this agent plays, if it is no more than a policy. Many of those can share a batch.
std::optional<PolicyPlay> policy_play_of(const AgentSpec& agent);

}  // namespace icebreaker
