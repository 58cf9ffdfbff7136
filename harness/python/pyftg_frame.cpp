// pyftg's objects are read by their attributes, so that pyftg need not be installed.
#include "harness/python/bindings.hpp"
#include "native/shown_attack.hpp"
#include "simulator/motion_columns.hpp"

namespace icebreaker::python {
namespace {

int number_in(nb::handle object, const char* name) {
  const int value = nb::cast<int>(object.attr(name));
  if (value < -largest_field || value > largest_field)
    throw InputError("The frame's ", name, " is ", value, ", which is out of range.");
  return value;
}

bool flag_in(nb::handle object, const char* name) {
  return static_cast<bool>(nb::bool_(nb::getattr(object, name)));
}

int enum_in(nb::handle object, const char* name, std::span<const std::string_view> names) {
  return position_of(nb::cast<std::string>(object.attr(name).attr("name")), names, name);
}

Box box_in(nb::handle area) {
  return {number_in(area, "left"), number_in(area, "right"), number_in(area, "top"),
          number_in(area, "bottom")};
}

std::optional<Attack> attack_in(nb::handle attack, const Matchup& matchup) {
  if (attack.is_none() || flag_in(attack, "empty_flag")) return std::nullopt;
  const auto number = [&](const char* name) { return number_in(attack, name); };
  const AttackData data{box_in(attack.attr("setting_hit_area")),
                        number("setting_speed_x"),
                        number("setting_speed_y"),
                        number("start_up"),
                        number("active"),
                        number("hit_damage"),
                        number("guard_damage"),
                        number("start_add_energy"),
                        number("hit_add_energy"),
                        number("guard_add_energy"),
                        number("give_energy"),
                        number("impact_x"),
                        number("impact_y"),
                        number("give_guard_recov"),
                        static_cast<AttackType>(number("attack_type")),
                        flag_in(attack, "down_prop")};
  const Box now = box_in(attack.attr("current_hit_area"));
  try {
    return attack_from({data, now.left, now.top, number("current_frame"), number("speed_x"),
                        flag_in(attack, "player_number") ? Side::p1 : Side::p2},
                       matchup);
  } catch (const InputError& error) {
    throw InputError(error.what(), " Give the server's own character files as characters=.");
  }
}

Fighter fighter_in(nb::handle shown, const Matchup& matchup, Side side) {
  if (shown.is_none())
    throw InputError(
        "The frame has no fighters. Start the server without --blind-player for this side.");
  const auto number = [&](const char* name) { return number_in(shown, name); };
  Fighter fighter{.hp = number("hp"),
                  .energy = number("energy"),
                  .vx = number("speed_x"),
                  .vy = number("speed_y"),
                  .timer = number("remaining_frame"),
                  .combo = number("hit_count"),
                  .last_hit_frame = number("last_hit_frame"),
                  .action = all_actions[enum_in(shown, "action", action_names)],
                  .stance = static_cast<Stance>(enum_in(shown, "state", stance_names)),
                  .facing_right = flag_in(shown, "front"),
                  .control = flag_in(shown, "control"),
                  .confirmed = flag_in(shown, "hit_confirm"),
                  .attack = attack_in(shown.attr("attack_data"), matchup)};
  const Character& character = matchup.characters[side];
  place_by_body(fighter, box_in(shown), character, character.sprite.width);
  return fighter;
}

}  // namespace

std::optional<State> state_from_pyftg(nb::handle frame, const Matchup& matchup) {
  if (flag_in(frame, "empty_flag") || number_in(frame, "current_frame_number") < 0)
    return std::nullopt;
  State state{.frame = number_in(frame, "current_frame_number") + 1};
  for (const Side side : both_sides)
    state.fighters[side] =
        fighter_in(frame.attr("character_data")[static_cast<int>(side)], matchup, side);
  for (const nb::handle shown : frame.attr("projectile_data")) {
    if (const std::optional<Attack> projectile = attack_in(shown, matchup))
      state.projectiles.add(*projectile);
  }
  require_all_projectiles(state, matchup);
  return state;
}

}  // namespace icebreaker::python
