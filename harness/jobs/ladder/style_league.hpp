// What `league` and `tune` share of the Style League of 2026.
#pragma once

#include <numeric>

#include "harness/lineup/entrants/entrant.hpp"
#include "harness/runs/runner/run_config.hpp"
#include "simulator/style.hpp"

namespace icebreaker {

// The rules do not say how a round's three scores are combined.
inline int style_total(const StyleScores& scores) {
  return std::accumulate(scores.begin(), scores.end(), 0);
}

// Gives the config the rules of 7.1, and the league's characters unless it names some. Returns a
// warning for each of those that is missing. Throws InputError if no style could be scored.
std::vector<std::string> prepare_for_style(GameConfig& config, const Notify& notify);

// CHARACTER-style.json, or else the Standard profile, with the character's archetype if the agent
// takes one and was given none.
AgentSpec style_agent_for(const ProfileSet& profiles, std::string_view character);
// The same entrant, playing each of these games' first character by that.
Entrant in_style(Entrant entrant, const std::vector<GameSpec>& games);

}  // namespace icebreaker
