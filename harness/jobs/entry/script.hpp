// One side of a game, recorded for Rehearsal.java to show to a packaged jar.
#pragma once

#include "agents/agent_table.hpp"
#include "simulator/character.hpp"

namespace icebreaker {

struct RehearsalScript {
  // The setup message and then each frame's, every one after its length. A length of 0 ends a
  // round.
  std::string bytes;
  std::vector<Key> answers;  // What the agent itself answered, call by call.
};

// Plays `agent`, made with this very seed, against `opponent`. Throws InputError if either fails.
RehearsalScript record_script(const AgentSpec& agent, const AgentSpec& opponent,
                              const Matchup& matchup, Side side, std::uint64_t seed);

}  // namespace icebreaker
