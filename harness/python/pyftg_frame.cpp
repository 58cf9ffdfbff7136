// pyftg's objects are read by their attributes, so that pyftg need not be installed. Their JSON has
// the same names as keys, and numbers for enums.
#include "harness/python/bindings.hpp"
#include "native/shown_attack.hpp"
#include "simulator/motion_columns.hpp"

namespace icebreaker::python {
namespace {

constexpr std::string_view frames_wanted =
    " Give pyftg's FrameData, or what its to_dict() gives, as a dictionary or as JSON.";

nb::object part_of(nb::handle object, const char* name) {
  const nb::object part =
      nb::steal(nb::isinstance<nb::dict>(object) ? PyMapping_GetItemString(object.ptr(), name)
                                                 : PyObject_GetAttrString(object.ptr(), name));
  if (part.is_valid()) return part;
  nb::python_error error;
  if (!error.matches(PyExc_KeyError) && !error.matches(PyExc_AttributeError)) throw error;
  throw InputError("The frame has no ", name, ".", frames_wanted);
}

nb::list list_in(nb::handle object, const char* name) {
  const nb::object items = part_of(object, name);
  if (!nb::isinstance<nb::iterable>(items))
    throw InputError("The frame's ", name, " is no list.", frames_wanted);
  return nb::list(items);
}

int number_of(nb::handle part, const char* name, int low, int high) {
  int value = 0;
  if (!nb::try_cast(part, value) || value < low || value > high)
    throw InputError("The frame's ", name, " is ", in_quotes(nb::repr(part).c_str()),
                     ", which is out of range. Give a whole number from ", low, " to ", high, ".");
  return value;
}

int number_in(nb::handle object, const char* name) {
  return number_of(part_of(object, name), name, -largest_field, largest_field);
}

bool flag_in(nb::handle object, const char* name) {
  return static_cast<bool>(nb::bool_(part_of(object, name)));
}

int enum_in(nb::handle object, const char* name, std::span<const std::string_view> names) {
  const nb::object part = part_of(object, name);
  if (!nb::hasattr(part, "name"))
    return number_of(part, name, 0, static_cast<int>(names.size()) - 1);
  return position_of(nb::cast<std::string>(part.attr("name")), names, name);
}

nb::object parsed_if_text(nb::handle frame) {
  if (!nb::isinstance<nb::str>(frame) && !nb::isinstance<nb::bytes>(frame))
    return nb::borrow(frame);
  try {
    return nb::module_::import_("json").attr("loads")(frame);
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_ValueError)) throw;
    throw InputError("The frame is no JSON: ", nb::str(error.value()).c_str(), ".", frames_wanted);
  }
}

Box box_in(nb::handle area) {
  return {number_in(area, "left"), number_in(area, "right"), number_in(area, "top"),
          number_in(area, "bottom")};
}

std::optional<Attack> attack_in(nb::handle attack, const Matchup& matchup) {
  if (attack.is_none() || flag_in(attack, "empty_flag")) return std::nullopt;
  const auto number = [&](const char* name) { return number_in(attack, name); };
  const AttackData data{box_in(part_of(attack, "setting_hit_area")),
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
  const Box now = box_in(part_of(attack, "current_hit_area"));
  try {
    return attack_from({data, now.left, now.top, number("current_frame"), number("speed_x"),
                        flag_in(attack, "player_number") ? Side::p1 : Side::p2},
                       matchup);
  } catch (const InputError& error) {
    throw InputError(error.what(), " Give the server's own character files as characters=.");
  }
}

Fighter fighter_in(nb::handle shown, const Matchup& matchup, Side side) {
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
                  .attack = attack_in(part_of(shown, "attack_data"), matchup)};
  const Character& character = matchup.characters[side];
  place_by_body(fighter, box_in(shown), character, character.sprite.width);
  return fighter;
}

}  // namespace

std::optional<State> state_from_pyftg(nb::handle given, const Matchup& matchup) {
  const nb::object frame = parsed_if_text(given);
  if (flag_in(frame, "empty_flag")) return std::nullopt;
  State state{.frame = number_in(frame, "current_frame_number") + 1};
  const nb::list fighters = list_in(frame, "character_data");
  const bool has_fighters =
      fighters.size() >= 2 && !fighters[0].is_none() && !fighters[1].is_none();
  // No server shows the state before the first frame, but pyftg_dictionary() does.
  if (state.frame < (has_fighters ? 0 : 1)) return std::nullopt;
  if (!has_fighters)
    throw InputError(
        "The frame has no fighters. Start the server without --blind-player for this side.");
  for (const Side side : both_sides)
    state.fighters[side] = fighter_in(fighters[static_cast<int>(side)], matchup, side);
  for (const nb::handle shown : list_in(frame, "projectile_data")) {
    if (const std::optional<Attack> projectile = attack_in(shown, matchup))
      state.projectiles.add(*projectile);
  }
  require_all_projectiles(state, matchup);
  return state;
}

}  // namespace icebreaker::python
