// Our competition agent.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/icebreaker/network/network_search.hpp"

namespace icebreaker {

// It speedruns by other rewards, and with no network in its model of the opponent.
inline constexpr std::string_view icebreaker_speedrunning_values =
    "own_hp_weight=0.1, discount=0.88, win_bonus=200, candidates=8, rollout_frames=60, "
    "prior_weight=1.5, mismatch_prior_weight=0, gumbel_scale=0, policy_share=0, mixture_rate=0, "
    "stall_penalty=1";

// For a caller that shows it frames only this late. The opponent is still taken to see as usual.
std::unique_ptr<Agent> make_icebreaker_with_delay(Parameters& parameters, std::uint64_t seed,
                                                  int delay);

// Of an agent that was made by make_icebreaker(), and initialised.
SearchEffort effort_of(const Agent& icebreaker);

// What its network search is made from, for reviewing other players' games.
struct NetworkJudgement {
  SearchNetworks networks;
  HabitModel::Settings their_habits;
  NetworkSearch::Settings search;
  Router::Settings routes;
};
NetworkJudgement network_judgement_of(const AgentSpec& icebreaker);

}  // namespace icebreaker
