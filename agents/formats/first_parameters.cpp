#include "agents/formats/first_parameters.hpp"

#include "simulator/error.hpp"

namespace icebreaker::formats {
namespace {

constexpr std::string_view first_names =
    "trials=simulations, trust=prior_weight, wariness=mismatch_prior_weight, mixing=gumbel_scale, "
    "doubt=value_shrinkage, foresee=rollout_frames, likeness=policy_share, "
    "looseness=softened_share, adaptation=mixture_rate, foresight=value_weight, "
    "care=own_hp_weight, triumph=win_bonus, impatience=stall_penalty, "
    "their_caution=their_prior_strength, own_caution=own_prior_strength, "
    "rollouts=plan_simulations, guesses=plan_determinizations, horizon=plan_rollout_frames, "
    "defence=plan_own_hp_weight, patience=plan_discount, energy=plan_energy, "
    "their_energy=plan_their_energy, closeness=plan_closeness, tempo=plan_tempo, "
    "cornering=plan_cornering, victory=plan_win_bonus, speed_defence=speed_own_hp_weight, "
    "speed_patience=speed_discount, speed_victory=speed_win_bonus, "
    "speed_reading=speed_predicted_share";
constexpr std::string_view first_defaults =
    "weights=ppo, rival_weights=none, simulations=128, candidates=16, prior_weight=0, "
    "mismatch_prior_weight=3.5, "
    "gumbel_scale=0.5, rollout_frames=40, stall_penalty=1, probe_seconds=0, route_budget=0, "
    "speed_route_budget=0";
// Standard's routes, where they differ from Speedrunning's.
constexpr std::string_view standard_route_defaults =
    "horizon=180, unseen_frames=0, scouting_width=0, opening_frames=0, longest_gap=0, gap_cost=0, "
    "pace=0.5, energy=0.1, down_cost=2";

std::string second_name(std::string_view name) {
  const ParameterValues names = parse_values(first_names);
  const auto renamed = names.find(lower_case(trimmed(name)));
  return renamed == names.end() ? lower_case(trimmed(name)) : renamed->second;
}

bool is_speedrunning_only(std::string_view name) {
  return name == "route_unseen_frames" || name == "route_scouting_width" ||
         name == "route_opening_frames";
}

// Only Speedrunning's routes can still scout, so a profile whose Standard ones did plays by those.
void move_standard_routes(ParameterValues& values) {
  std::erase_if(values, [](const auto& value) { return value.first.starts_with("speed_route_"); });
  for (const auto& [name, value] : parse_values(standard_route_defaults))
    values.emplace("route_" + name, value);
  for (const auto& [name, value] : ParameterValues(values)) {
    if (name.starts_with("route_")) values["speed_" + name] = value;
  }
  values["style"] = "speedrunning";
}

}  // namespace

std::string upgraded_name(std::string_view name, std::string_view agent) {
  std::string known = second_name(name);
  if (known.ends_with("search") || known == "side_by_side" || known == "ponder_frames" ||
      is_speedrunning_only(known))
    return {};
  if (known == "style" || known.starts_with("their_")) return known;
  const bool is_of_plans = known.starts_with("plan_") ||
                           (known.starts_with("own_") && known != "own_hp_weight") ||
                           (known.starts_with("speed_") && !known.starts_with("speed_route_"));
  if (is_of_plans != (agent == "plans")) return {};
  return known.starts_with("plan_") ? known.substr(known.find('_') + 1) : known;
}

AgentSpec upgraded_agent(const AgentSpec& stored, bool speedrunning) {
  if (!same_ignoring_case(trimmed(stored.name), "icebreaker")) return stored;
  ParameterValues values;
  for (const auto& [name, value] : stored.values) {
    if (!values.emplace(second_name(name), trimmed(value)).second)
      throw InputError("Parameter ", name, " of icebreaker is given twice. Remove one.");
  }
  Parameters choices("icebreaker", values);
  const int style = choices.choice("style", {"auto", "standard", "speedrunning"}, "");
  const bool plans = choices.choice("search", {"network", "plans"}, "") == 1;
  const int speed_search = choices.choice("speed_search", {"plans", "network", "auto"}, "");
  const bool speedruns = style == 0 ? speedrunning : style == 2;
  AgentSpec agent{(speedruns && speed_search != 2 ? speed_search == 0 : plans) ? "plans"
                                                                               : "icebreaker"};
  values.merge(parse_values(first_defaults));
  if (agent.name == "icebreaker" && !speedruns &&
      std::ranges::any_of(values, [](const auto& value) {
        return is_speedrunning_only(value.first) && value.second != "0";
      }))
    move_standard_routes(values);
  for (const auto& [name, value] : values) {
    if (const std::string now = upgraded_name(name, agent.name); !now.empty())
      agent.values[now] = value;
  }
  return agent;
}

}  // namespace icebreaker::formats
