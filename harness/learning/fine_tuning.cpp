#include "harness/learning/fine_tuning.hpp"

#include "agents/former_names.hpp"
#include "agents/neural/policy_agent.hpp"

namespace icebreaker {

std::optional<Weights> trainable_network_of(const AgentSpec& agent, bool speedrunning) {
  const auto file = agent.files.find("weights");
  if (file == agent.files.end() || (agent.name != "icebreaker" && !policy_play_of(agent)))
    return std::nullopt;
  const std::vector<Parameter> parameters = parameters_of(agent);
  const Leagues leagues = std::ranges::find(parameters, "weights", &Parameter::name)->leagues;
  Weights weights = parse_weights(*file->second);
  if (!(speedrunning ? leagues.speedrunning : leagues.standard) ||
      std::ranges::any_of(weights.layers, &Layer::convolves))
    return std::nullopt;
  return with_value(std::move(weights));
}

Weights with_value(Weights weights) {
  Layer& last = weights.layers.back();
  if (last.outputs > action_count) return weights;
  ++last.outputs;
  last.weights.resize(last.weights.size() + last.fan_in());
  last.biases.push_back(0);
  return weights;
}

ParameterValues fine_tuning_values(ParameterValues changes) {
  const ParameterValues gentle{{"optimiser", "muon"},
                               {"games", "32"},
                               {"epochs", "2"},
                               {"learning_rate", "0.0006"},
                               {"entropy_bonus", "0.015"},
                               {"discount", "0.9"},
                               {"weight_decay", "0.05"},
                               {"coached_share", "0.35"}};
  for (const auto& usual : gentle) {
    if (std::ranges::none_of(changes, [&](const auto& change) {
          return same_parameter("train ppo", change.first, usual.first);
        }))
      changes.insert(usual);
  }
  return changes;
}

}  // namespace icebreaker
