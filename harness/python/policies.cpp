// What a policy needs to play on a server, and to be kept in a file.
#include "harness/game/pyftg/message_reader.hpp"
#include "harness/game/pyseats/socket_controls.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {
namespace {

constexpr std::size_t largest_policy = std::size_t{1} << 31;

std::optional<std::string> observe_on_socket(SocketControls& controls, nb::handle frame,
                                             bool in_control, nb::handle undelayed) {
  const Matchup& matchup = controls.matchup();
  FrameData shown;
  if (const std::optional<State> state = state_from_pyftg(frame, matchup))
    shown = {.empty = false,
             .round = 1,
             .sprites = {matchup.characters.p1.sprite, matchup.characters.p2.sprite},
             .state = *state};
  const bool needs_present = controls.view().is_picture() && !undelayed.is_none();
  return controls.observe(shown, in_control,
                          needs_present ? state_from_pyftg(undelayed, matchup) : std::nullopt);
}

std::pair<nb::bytes, nb::bytes> show_on_socket(const SocketControls& controls) {
  std::vector<float> observation(controls.view().observation_bytes() / sizeof(float));
  const ActionMask mask = controls.view().show(controls.sources(), observation.data());
  return {nb::bytes(observation.data(), controls.view().observation_bytes()),
          nb::bytes(mask.data(), mask.size())};
}

void write_policy(PathArgument path, const nb::bytes& pickled, std::string_view python) {
  Json json = envelope(formats::policy);
  json.update(Json{{"python", python}, {"pickle", binary_json({pickled.c_str(), pickled.size()})}});
  const std::string bytes = cbor_of(json);
  if (bytes.size() > largest_policy) throw InputError("The policy is over the limit of 2 GB.");
  write_file(path_from(path), bytes);
}

std::pair<nb::bytes, std::string> read_policy(PathArgument path) {
  const NamedText file = read_file(path_from(path), largest_policy);
  Json json;
  try {
    json = from_cbor(file.text);
  } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): it is refused below.
  }
  if (!json.is_object() || string_in(json, "format") != formats::policy.name)
    throw InputError(file.name, " is damaged, or is no policy. Write it with export_bot.");
  upgrade(json, formats::policy, file.name);
  const std::vector<std::uint8_t>& pickled = json.at("pickle").get_binary();
  return {nb::bytes(pickled.data(), pickled.size()), string_in(json, "python")};
}

}  // namespace

void bind_policies(nb::module_& module) {
  nb::class_<SocketControls>(module, "SocketControls")
      .def(
          "__init__",
          [](SocketControls* self, const Matchup& matchup, std::string_view side,
             std::string_view observation, std::string_view stepping, std::string_view folders) {
            new (self) SocketControls(matchup, side_from(side), View::named(observation, stepping),
                                      venue_from(json_from(folders)));
          },
          "matchup"_a, "side"_a, "observation"_a, "stepping"_a, "folders"_a)
      .def(
          "listen",
          [](SocketControls& controls, int number, std::pair<bool, bool> front, bool in_control,
             const nb::bytes& raw) {
            controls.listen(pyftg::blind_frame(number, {front.first, front.second}), in_control,
                            {raw.c_str(), raw.size()});
          },
          "number"_a, "front"_a, "in_control"_a, "raw"_a)
      .def("observe", observe_on_socket, "frame"_a, "in_control"_a, "undelayed"_a.none())
      .def_prop_ro("has_begun_a_round", &SocketControls::has_begun_a_round)
      .def_prop_ro("waits", &SocketControls::waits)
      .def("show", show_on_socket)
      .def(
          "take",
          [](SocketControls& controls, unsigned action) {
            controls.take(static_cast<int>(action % action_count));
          },
          "action"_a)
      .def("key", &SocketControls::key)
      .def(
          "end_round",
          [](SocketControls& controls, int p1_hp, int p2_hp, int frames) {
            controls.end_round({{p1_hp, p2_hp}, frames});
          },
          "p1_hp"_a, "p2_hp"_a, "frames"_a);
  module.def("write_policy", write_policy, "path"_a, "pickled"_a, "python"_a);
  module.def("read_policy", read_policy, "path"_a);
  module.def(
      "write_file",
      [](PathArgument path, std::string_view text) { write_file(path_from(path), text); }, "path"_a,
      "text"_a);
  module.def(
      "check_view",
      [](std::string_view observation, std::string_view stepping) {
        View::named(observation, stepping);
      },
      "observation"_a, "stepping"_a);
  module.def(
      "rules_of_game_in",
      [](PathArgument folder) { return name_of(rules_of_game_in(path_from(folder))); }, "folder"_a);
}

}  // namespace icebreaker::python
