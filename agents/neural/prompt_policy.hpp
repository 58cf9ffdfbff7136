// A policy on "prompt-1", asked about prompts that need not come from a game in hand.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/neural/policy_agent.hpp"
#include "agents/neural/prompt.hpp"

namespace icebreaker {

// Threads may share it.
class PromptPolicy {
 public:
  // Throws InputError unless the agent is such a policy, as `teacher` is.
  PromptPolicy(const AgentSpec& agent, Matchup matchup, Side side);

  // Those that it would have in a game.
  [[nodiscard]] Policy::Chances chances(const Prompt& prompt) const;

 private:
  PolicyPlay play_;
  Matchup matchup_;
  MoveTables tables_;
  Side side_;
};

}  // namespace icebreaker
