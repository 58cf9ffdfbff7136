#include "harness/jobs/tuning/network_tuning.hpp"

#include "harness/jobs/learning/fine_tuning.hpp"
#include "simulator/style.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// In lock step, and as it plays in the server in real time.
std::vector<Entrant> stand_ins() {
  return {find_entrant("sample-mcts:effort=lazy", {}),
          find_entrant("sample-mcts:effort=lazy,timing=realtime,playouts=40", {})};
}

// The search adds the network's value to rewards of its own, so both must count alike.
ParameterValues rewards_of(const AgentSpec& agent) {
  // With these, the discount makes time the cost.
  ParameterValues rewards{{"own_hp_weight", "0.1"}, {"discount", "0.88"}, {"win_bonus", "200"}};
  for (const Parameter& parameter : parameters_of(agent)) {
    if (rewards.contains(parameter.name)) rewards[parameter.name] = parameter.value;
  }
  return rewards;
}

// The same holds for the style's.
ParameterValues style_rewards_of(const AgentSpec& agent, const std::string& character) {
  ParameterValues rewards = values_of(parameters_of(agent));
  std::erase_if(rewards, [](const auto& value) {
    return value.first != "archetype" && !value.first.ends_with("_reward");
  });
  rewards.emplace("archetype", name_of(archetype_of(character)));
  return rewards;
}

// Sets the agent's values for Speedrunning, where its profile has only those for Standard.
AgentSpec prepared_to_speedrun(AgentSpec agent) {
  const ParameterValues usual = parse_values(find_agent(agent.name).tuning.speedrunning_values);
  ParameterValues for_standard = values_of(parameters_of(find_profiles(agent.name).general.agent));
  for (const Parameter& parameter : parameters_of(agent)) {
    const bool is_open = !parameter.given || parameter.value == for_standard[parameter.name];
    if (is_open && usual.contains(parameter.name))
      agent.set(parameter.name, usual.at(parameter.name));
  }
  return agent;
}

}  // namespace

NetworkTuningSettings::NetworkTuningSettings(Parameters& p)
    : standard_steps(p.count("network_steps", 24'000'000, {0, 2e9},
                             "steps of self-play that fine-tune the network; 0 for none")),
      speedrunning_steps(p.count("speed_network_steps", 5'000'000, {0, 2e9},
                                 "training steps in Speedrunning and Style, against sample-mcts")) {
}

AgentSpec tune_network(const Campaign::Plan& plan, std::vector<Entrant> pool, Catalogue& catalogue,
                       const Workers& workers, const TrainingRun& run, const JobControl& control) {
  AgentSpec agent = plan.speedrunning ? prepared_to_speedrun(plan.start) : plan.start;
  const bool meets_sample = plan.speedrunning || plan.is_for_style;
  TrainingSetup setup{.opponents = meets_sample && pool.empty() ? stand_ins() : std::move(pool),
                      .self_play = !meets_sample,
                      .start = trainable_network_of(agent),
                      .seed = plan.seed,
                      .workers = workers};
  for (const Campaign::Scenario& scenario : plan.scenarios)
    setup.matchups.push_back(matchup_for(scenario.game, catalogue));
  ParameterValues values = plan.speedrunning ? rewards_of(agent) : ParameterValues();
  if (plan.is_for_style)
    values = style_rewards_of(agent, plan.scenarios.front().game.characters.p1);
  values["rebalanced_share"] =
      std::ranges::any_of(plan.scenarios, &Campaign::Scenario::variants) ? "0.75" : "0";
  if (setup.opponents.empty()) values["pool_share"] = "0";
  if (meets_sample) values.insert({{"gae_lambda", "0.9"}, {"batch", "2048"}});
  Parameters parameters("train ppo", fine_tuning_values(std::move(values)));
  const std::unique_ptr<Trainer> trainer = make_ppo_trainer(setup, PpoSettings(parameters));
  train(*trainer, run, control);
  Weights weights = trainer->weights();
  weights.made_by = concat("icebreaker tune, for ", run.label, ": see its profile");
  agent.set("weights", NamedText{"tuned.net", weights_bytes(weights)});
  return agent;
}

}  // namespace icebreaker
