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

constexpr Action waiting_action(bool airborne) { return airborne ? Action::air : Action::stand; }

constexpr auto waiting_masks = [] {
  std::array<ActionMask, 2> masks{};
  for (const int airborne : {0, 1})
    masks[airborne][gym_numbers[index_of(waiting_action(airborne == 1))]] = 1;
  return masks;
}();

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

ActionMask MaskTable::within_means(bool airborne, int energy) const {
  ActionMask mask = stance_masks[airborne ? 1 : 0];
  for (int i = 0; i < action_count; ++i) mask[i] &= costs_[i] <= energy ? 1 : 0;
  return mask;
}

ActionMask MaskTable::affordable(bool airborne, int energy) const {
  const ActionMask& askable = stance_masks[airborne ? 1 : 0];
  const ActionMask& waiting = waiting_masks[airborne ? 1 : 0];
  ActionMask mask;
  for (int i = 0; i < action_count; ++i)
    mask[i] = (askable[i] & (costs_[i] <= energy ? 1 : 0)) | waiting[i];
  return mask;
}

ActionMask MaskTable::options(const Fighter& fighter, const Character& character) const {
  const bool airborne = fighter.stance == Stance::air;
  ActionMask mask = within_means(airborne, fighter.energy);
  if (mask == ActionMask{}) allow(mask, waiting_action(airborne));
  if (is_nearly_free(fighter, character)) return mask;
  const int level = character[fighter.action].cancel_level;
  for (int i = 0; i < action_count; ++i) mask[i] &= levels_[i] <= level ? 1 : 0;
  allow(mask, airborne ? Action::air : resting_move.action);
  return mask;
}

}  // namespace icebreaker
