#include "agents/neural/policy.hpp"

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

Policy::Policy(const Weights& weights, const std::string& name, InstructionSet set)
    : interface_(checked_interface(weights, name)),
      network_(weights.layers, set),
      has_value_(weights.layers.back().output_size() > action_count),
      masked_(interface_.stepping == Stepping::moves ? !weights.actions.ends_with(without_mask)
                                                     : weights.actions.ends_with(with_mask)),
      sprites_(weights.sprites) {}

GameData Policy::with_known_sprites(GameData game) const {
  for (const Side side : both_sides) {
    Character& character = game.matchup.characters[side];
    const auto known = sprites_.find(character.name);
    if (known != sprites_.end() && character.sprite == Sprite{}) character.sprite = known->second;
  }
  return game;
}

Policy::Opinion Policy::consider(std::span<const float> observation, const ActionMask& mask,
                                 double temperature, Network::Scratch& scratch) const {
  Opinion opinion{};
  interpret(network_.forward(observation, scratch), mask, temperature, opinion);
  return opinion;
}

void Policy::interpret(std::span<const float> scores, const ActionMask& mask, double temperature,
                       Opinion& opinion) const {
  network_.kernels().softmax(scores.data(), mask, temperature, opinion.chances);
  opinion.value = has_value_ ? scores.back() : 0;
}

std::span<float> PolicyBatch::add(const ActionMask& mask) {
  masks_.push_back(mask);
  observations_.reshape(size(), size_of(policy_.interface().observation));
  return observations_[size() - 1];
}

void PolicyBatch::evaluate() {
  if (masks_.empty()) return;
  const Matrix& scores = policy_.approximation_ ? policy_.approximation_(observations_)
                                                : policy_.network_.forward(observations_, scratch_);
  if (opinions_.size() < masks_.size()) opinions_.resize(masks_.size());
  for (int row = 0; row < size(); ++row)
    policy_.interpret(scores[row], masks_[row], temperature_, opinions_[row]);
}

}  // namespace icebreaker
