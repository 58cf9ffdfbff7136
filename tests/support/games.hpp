// Games between agents as a user would name them.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/neural/layer.hpp"
#include "harness/game/referee/referee.hpp"

namespace icebreaker {

// With its shipped default profile and files.
AgentSpec agent_named(const std::string& typed);

// These shapes, with random weights.
Layers filled(Layers layers);

// The champion on a small budget.
inline constexpr const char* quick_icebreaker = "icebreaker:simulations=24";

struct Played {
  GameResult result;
  Replay replay;
};

Played play_agents(const PerSide<AgentSpec>& specs, const Matchup& matchup, std::uint64_t seed);
Played play_agents(const std::string& p1, const std::string& p2, const Matchup& matchup,
                   std::uint64_t seed);

inline Matchup short_rounds(Matchup matchup, int frames) {
  matchup.round_frames = frames;
  return matchup;
}

}  // namespace icebreaker
