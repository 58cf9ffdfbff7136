#include "agents/neural/prompt_policy.hpp"

#include "agents/neural/present_observation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

PolicyPlay prompt_play_of(const AgentSpec& agent) {
  const std::optional<PolicyPlay> play = policy_play_of(agent);
  if (!play || play->policy->interface().observation != Observation::prompt ||
      play->policy->interface().stepping != Stepping::command_center)
    throw InputError(
        agent.name,
        " cannot teach, because it uses information that a prompt does not have. Give teacher, or "
        "teacher:weights=FILE with a network on prompt-1 and command-center.");
  return *play;
}

}  // namespace

PromptPolicy::PromptPolicy(const AgentSpec& agent, Matchup matchup, Side side)
    : play_(prompt_play_of(agent)), matchup_(std::move(matchup)), tables_(matchup_), side_(side) {}

Policy::Chances PromptPolicy::chances(const Prompt& prompt) const {
  Forecast forecast;
  forecast_from(prompt, matchup_, side_, forecast);
  std::array<float, present_2_observation_size> values{};
  encode_present(forecast, matchup_, tables_, side_, values);
  const ActionMask mask = commandable(forecast.state.fighters[side_], tables_.masks[side_]);
  Network::Scratch scratch;
  return play_.policy->consider(values, play_.mask(mask), play_.temperature, scratch).chances;
}

}  // namespace icebreaker
