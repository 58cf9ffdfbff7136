#include "agents/former_names.hpp"

#include <array>

#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

struct Renaming {
  std::string_view owner;
  std::string_view first;
  std::string_view current;
};

constexpr std::array renamings = std::to_array<Renaming>({
    {"icebreaker", "trials", "simulations"},
    {"icebreaker", "trust", "prior_weight"},
    {"icebreaker", "wariness", "mismatch_prior_weight"},
    {"icebreaker", "mixing", "gumbel_scale"},
    {"icebreaker", "doubt", "value_shrinkage"},
    {"icebreaker", "foresee", "rollout_frames"},
    {"icebreaker", "likeness", "policy_share"},
    {"icebreaker", "looseness", "softened_share"},
    {"icebreaker", "adaptation", "mixture_rate"},
    {"icebreaker", "foresight", "value_weight"},
    {"icebreaker", "care", "own_hp_weight"},
    {"icebreaker", "triumph", "win_bonus"},
    {"icebreaker", "impatience", "stall_penalty"},
    {"icebreaker", "their_caution", "their_prior_strength"},
    {"icebreaker", "own_caution", "own_prior_strength"},
    {"icebreaker", "rollouts", "plan_simulations"},
    {"icebreaker", "guesses", "plan_determinizations"},
    {"icebreaker", "horizon", "plan_rollout_frames"},
    {"icebreaker", "defence", "plan_own_hp_weight"},
    {"icebreaker", "patience", "plan_discount"},
    {"icebreaker", "energy", "plan_energy"},
    {"icebreaker", "their_energy", "plan_their_energy"},
    {"icebreaker", "closeness", "plan_closeness"},
    {"icebreaker", "tempo", "plan_tempo"},
    {"icebreaker", "cornering", "plan_cornering"},
    {"icebreaker", "victory", "plan_win_bonus"},
    {"icebreaker", "speed_defence", "speed_own_hp_weight"},
    {"icebreaker", "speed_patience", "speed_discount"},
    {"icebreaker", "speed_victory", "speed_win_bonus"},
    {"icebreaker", "speed_reading", "speed_predicted_share"},
    {"train ppo", "care", "own_hp_weight"},
    {"train ppo", "victory", "win_bonus"},
    {"train ppo", "trace", "gae_lambda"},
});

}  // namespace

std::string_view current_name(std::string_view owner, std::string_view parameter) {
  for (const Renaming& renaming : renamings) {
    if (renaming.owner == owner && same_ignoring_case(renaming.first, parameter))
      return renaming.current;
  }
  return parameter;
}

std::string_view first_name(std::string_view owner, std::string_view parameter) {
  for (const Renaming& renaming : renamings) {
    if (renaming.owner == owner && same_ignoring_case(renaming.current, parameter))
      return renaming.first;
  }
  return parameter;
}

bool same_parameter(std::string_view owner, std::string_view a, std::string_view b) {
  return same_ignoring_case(current_name(owner, a), current_name(owner, b));
}

}  // namespace icebreaker
