#include "harness/jobs/learning/fine_tuning.hpp"

namespace icebreaker {

std::optional<Weights> trainable_network_of(const AgentSpec& agent) {
  if (!find_agent(agent.name).tuning.trains_weights) return std::nullopt;
  Weights weights = parse_weights(*agent.files.at("weights"));
  if (std::ranges::any_of(weights.layers, &Layer::convolves)) return std::nullopt;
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
  return with_defaults(
      std::move(changes),
      parse_values("games=32, epochs=2, learning_rate=0.0006, entropy_bonus=0.015, discount=0.9, "
                   "weight_decay=0.05, coached_share=0.35"));
}

}  // namespace icebreaker
