#include "agents/neural/action_mask.hpp"

#include "agents/neural/data_observation.hpp"
#include "agents/prediction/move_runner.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {
namespace {

constexpr auto gym_numbers = [] {
  std::array<std::uint8_t, action_count> numbers{};
  for (std::uint8_t i = 0; i < action_count; ++i) numbers[index_of(gym_actions[i])] = i;
  return numbers;
}();

// On the ground, and in the air.
constexpr auto stance_masks = [] {
  std::array<ActionMask, 2> masks{};
  for (int i = 0; i < action_count; ++i) {
    for (const int airborne : {0, 1})
      masks[airborne][i] = can_be_asked_for(gym_actions[i], airborne == 1) ? 1 : 0;
  }
  return masks;
}();

void allow(ActionMask& mask, Action action) { mask[gym_numbers[index_of(action)]] = 1; }

Action waiting_action(const Fighter& fighter) {
  return fighter.stance == Stance::air ? Action::air : Action::stand;
}

}  // namespace

int gym_number_of(Action action) { return gym_numbers[index_of(action)]; }

ActionMask mask_of(const ActionList& actions) {
  ActionMask mask{};
  for (const Action action : actions) allow(mask, action);
  return mask;
}

MaskTable::MaskTable(const Character& character) {
  for (int i = 0; i < action_count; ++i) {
    costs_[i] = character[gym_actions[i]].cost();
    levels_[i] = character[gym_actions[i]].level;
  }
}

ActionMask MaskTable::within_means(const Fighter& fighter) const {
  ActionMask mask = stance_masks[fighter.stance == Stance::air ? 1 : 0];
  const int energy = fighter.energy;
  for (int i = 0; i < action_count; ++i) mask[i] &= costs_[i] <= energy ? 1 : 0;
  return mask;
}

ActionMask MaskTable::affordable(const Fighter& fighter) const {
  ActionMask mask = within_means(fighter);
  allow(mask, waiting_action(fighter));
  return mask;
}

ActionMask MaskTable::options(const Fighter& fighter, const Character& character) const {
  ActionMask mask = within_means(fighter);
  if (mask == ActionMask{}) allow(mask, waiting_action(fighter));
  if (is_nearly_free(fighter, character)) return mask;
  const int level = character[fighter.action].cancel_level;
  for (int i = 0; i < action_count; ++i) mask[i] &= levels_[i] <= level ? 1 : 0;
  allow(mask, fighter.stance == Stance::air ? Action::air : resting_move.action);
  return mask;
}

}  // namespace icebreaker
