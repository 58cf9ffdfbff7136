#include "agents/neural/policy.hpp"

#include "agents/portable_math.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view with_mask = "+mask";
constexpr std::string_view without_mask = "-mask";

Interface checked_interface(const Weights& weights, const std::string& name) {
  try {
    std::string_view stepping = weights.actions;
    if (stepping.ends_with(with_mask) || stepping.ends_with(without_mask))
      stepping.remove_suffix(with_mask.size());
    const Interface interface = interface_named(weights.observation, stepping);
    const int inputs = weights.layers.front().input_size();
    const int outputs = weights.layers.back().output_size();
    if (inputs != size_of(interface.observation)) {
      throw InputError("It takes ", inputs, " values, and observation ", weights.observation,
                       " has ", size_of(interface.observation), ".");
    }
    if (outputs != action_count && outputs != action_count + 1)
      throw InputError("It gives ", outputs, " values, and a policy gives 56, or 57 with a value.");
    return interface;
  } catch (const InputError& error) {
    throw InputError(name, " is not a policy that this Icebreaker can play. ", error.what());
  }
}

}  // namespace

std::string actions_name(std::string_view stepping, std::optional<bool> masked) {
  const bool usual = stepping == stepping_names[static_cast<int>(Stepping::moves)];
  return concat(stepping, masked.value_or(usual) == usual ? "" : usual ? without_mask : with_mask);
}

Policy::Policy(const Weights& weights, const std::string& name)
    : interface_(checked_interface(weights, name)),
      network_(weights.layers),
      has_value_(weights.layers.back().output_size() > action_count),
      masked_(interface_.stepping == Stepping::moves ? !weights.actions.ends_with(without_mask)
                                                     : weights.actions.ends_with(with_mask)) {}

Policy::Opinion Policy::consider(std::span<const float> observation, const ActionMask& mask,
                                 double temperature, Network::Scratch& scratch) const {
  const std::span<const float> scores = network_.forward(observation, scratch);
  int best = -1;
  for (int i = 0; i < action_count; ++i) {
    if (mask[i] != 0 && (best < 0 || scores[i] > scores[best])) best = i;
  }
  Opinion opinion{.chances = {}, .value = has_value_ ? scores.back() : 0};
  float total = opinion.chances[best] = 1;
  for (int i = 0; i < action_count && temperature > 0; ++i) {
    if (mask[i] == 0 || i == best) continue;
    total += opinion.chances[i] =
        static_cast<float>(exponential((scores[i] - scores[best]) / temperature));
  }
  for (float& chance : opinion.chances) chance /= total;
  return opinion;
}

float Policy::value(std::span<const float> observation, Network::Scratch& scratch) const {
  return network_.forward(observation, scratch).back();
}

}  // namespace icebreaker
