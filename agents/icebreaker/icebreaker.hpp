// Our competition agent.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/icebreaker/network/network_search.hpp"

namespace icebreaker {

std::unique_ptr<Agent> make_icebreaker(Parameters& parameters, std::uint64_t seed);
// Of an agent that was made by that, and initialised.
SearchEffort effort_of(const Agent& icebreaker);

// What its network search is made from, for reviewing other players' games.
struct NetworkJudgement {
  Policy network;
  HabitModel::Settings their_habits;
  NetworkSearch::Settings search;
  Router::Settings routes;
};
NetworkJudgement network_judgement_of(const AgentSpec& icebreaker);

}  // namespace icebreaker
