#include "harness/tuning/network_tuning.hpp"

#include "harness/learning/fine_tuning.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// With these, the discount makes time the cost.
ParameterValues speedrunning_rewards() {
  return {{"own_hp_weight", "0.1"}, {"discount", "0.88"}, {"win_bonus", "200"}};
}

// In lock step, and as it plays in the server in real time.
std::vector<Entrant> stand_ins() {
  return {find_entrant("sample-mcts:effort=lazy", {}),
          find_entrant("sample-mcts:effort=lazy,timing=realtime,playouts=40", {})};
}

// The search adds the network's value to rewards of its own, so both must count alike.
ParameterValues rewards_of(const AgentSpec& agent) {
  ParameterValues rewards = speedrunning_rewards();
  for (const Parameter& parameter : parameters_of(agent)) {
    if (rewards.contains(parameter.name)) rewards[parameter.name] = parameter.value;
  }
  return rewards;
}

}  // namespace

NetworkTuningSettings::NetworkTuningSettings(Parameters& p)
    : standard_steps(p.count("network_steps", 24'000'000, {0, 2e9},
                             "decisions of self-play that fine-tune a network; 0 for none")),
      speedrunning_steps(p.count("speed_network_steps", 5'000'000, {0, 2e9},
                                 "the same in Speedrunning, against MctsAi's stand-in")) {}

AgentSpec prepared_to_speedrun(AgentSpec agent) {
  if (agent.name != "icebreaker") return agent;
  ParameterValues usual = speedrunning_rewards();
  usual.insert({{"candidates", "8"},
                {"rollout_frames", "60"},
                {"prior_weight", "1.5"},
                {"mismatch_prior_weight", "0"},
                {"gumbel_scale", "0"},
                {"policy_share", "0"},
                {"mixture_rate", "0"}});
  ParameterValues for_standard = find_profiles("icebreaker").general.agent.values;
  for (const Parameter& parameter : parameters_of(agent)) {
    const bool is_open = !parameter.given || parameter.value == for_standard[parameter.name];
    if (is_open && usual.contains(parameter.name)) agent.set(parameter.name, usual[parameter.name]);
  }
  return agent;
}

NetworkTuning::NetworkTuning(const Campaign::Plan& plan, std::vector<Entrant> pool,
                             Catalogue& catalogue, const Crew& crew)
    : start_(plan.speedrunning ? prepared_to_speedrun(plan.start) : plan.start),
      course_{.opponents = plan.speedrunning && pool.empty() ? stand_ins() : std::move(pool),
              .self_play = !plan.speedrunning,
              .start = trainable_network_of(start_, plan.speedrunning),
              .seed = plan.seed,
              .crew = crew} {
  for (const Campaign::Arena& arena : plan.arenas)
    course_.matchups.push_back(matchup_for(arena.game, catalogue));
  ParameterValues values = plan.speedrunning ? rewards_of(start_) : ParameterValues();
  values["rebalanced_share"] =
      std::ranges::any_of(plan.arenas, &Campaign::Arena::variants) ? "0.75" : "0";
  if (course_.opponents.empty()) values["pool_share"] = "0";
  if (plan.speedrunning) values.insert({{"gae_lambda", "0.9"}, {"batch", "2048"}});
  Parameters parameters("train ppo", fine_tuning_values(std::move(values)));
  trainer_ = make_ppo_trainer(course_, PpoSettings(parameters));
}

AgentSpec NetworkTuning::agent(const std::string& made_by) const {
  Weights weights = trainer_->weights();
  weights.made_by = made_by;
  AgentSpec tuned = start_;
  tuned.set("weights", NamedText{"tuned.net", weights_bytes(weights)});
  return tuned;
}

}  // namespace icebreaker
