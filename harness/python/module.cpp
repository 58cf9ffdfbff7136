#include "harness/base/support/version.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {
namespace {

// A message may quote a file, which need not be UTF-8.
void raise_value_error(const std::string& message) {
  const nb::object text =
      nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
  PyErr_SetObject(PyExc_ValueError, text.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const SeatFault& fault) {
    raise_value_error(
        concat("The agent that plays ", name_of(fault.fault.side), " ", fault.what()));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    raise_value_error(error.what());
  }
}

}  // namespace

Side side_from(std::string_view name) {
  constexpr std::array<std::string_view, 2> names{"p1", "p2"};
  return both_sides[position_of(name, names, "side")];
}

int strength_from(double strength) {
  if (!(strength >= 0 && strength <= full_strength))
    throw InputError("A strength is from 0 to ", full_strength, ", not ", strength, ".");
  return static_cast<int>(std::lround(strength));
}

Observation observation_from(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"data", "present", "present-2", "prompt"};
  if (name.ends_with("-1")) name.remove_suffix(2);
  return static_cast<Observation>(position_of(name, names, "observation"));
}

Json json_from(std::string_view text) { return parse_json({"The settings", std::string(text)}); }

Venue venue_from(const Json& folders) {
  return {.ice = string_in(folders, "ice"),
          .characters = string_in(folders, "characters"),
          .character_folders = folders.value("character_folders", std::vector<std::string>()),
          .media = {string_in(folders, "art"), string_in(folders, "sounds")}};
}

}  // namespace icebreaker::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): it is nanobind's macro.
  using namespace icebreaker::python;
  nb::set_leak_warnings(false);  // A script's globals may well outlive the module.
  nb::register_exception_translator(translate);
  module.attr("VERSION") = icebreaker::project_version();
  module.def("commit", icebreaker::project_commit);
  module.def(
      "use_resources_in",
      [](PathArgument folder) { icebreaker::use_resources_in(path_from(folder)); }, "folder"_a);
  module.def(
      "suggest",
      [](std::string_view name, const std::vector<std::string>& known) {
        return icebreaker::suggest(name, known);
      },
      "name"_a, "known"_a);
  bind_actions(module);
  bind_characters(module);
  bind_state(module);
  bind_game(module);
  bind_rollouts(module);
  bind_replays(module);
  bind_media(module);
  bind_agents(module);
  bind_predictor(module);
  bind_policies(module);
  bind_prompts(module);
  bind_environments(module);
}
