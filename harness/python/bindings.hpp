// The module icebreaker._core, a file for each part. Its docstrings are the package's reference.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "agents/neural/controls.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/python/scored_state.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker::python {
struct SupportsIndex;  // Only a name, for the stubs.
}

template <>
struct nanobind::detail::type_caster<icebreaker::python::SupportsIndex> {
  static constexpr auto Name = const_name("typing.SupportsIndex");
};

namespace icebreaker::python {

namespace nb = nanobind;
using namespace nb::literals;

void bind_actions(nb::module_& module);
void bind_characters(nb::module_& module);
void bind_state(nb::module_& module);
void bind_game(nb::module_& module);
void bind_rollouts(nb::module_& module);
void bind_replays(nb::module_& module);
void bind_media(nb::module_& module);
void bind_agents(nb::module_& module);
void bind_predictor(nb::module_& module);
void bind_policies(nb::module_& module);
void bind_prompts(nb::module_& module);
void bind_environments(nb::module_& module);

// A matchup, laid out for the batch and for networks.
struct Game {
  explicit Game(const Matchup& played)
      : rules(std::make_unique<BatchRules>(played)),
        tables(std::make_unique<MoveTables>(played)),
        has_style_scores(!style_names(played.characters.p1.name).empty() ||
                         !style_names(played.characters.p2.name).empty()) {}

  [[nodiscard]] const Matchup& matchup() const { return rules->matchup(); }

  std::unique_ptr<const BatchRules> rules;
  std::unique_ptr<const MoveTables> tables;
  bool has_style_scores;
};

// Actions have two orders of numbers, and keys a third. So these arguments are checked by hand,
// with errors that say which was wanted.
using KeyArgument = nb::typed<nb::handle, SupportsIndex>;
using ActionArgument = nb::typed<nb::handle, std::variant<Action, std::string>>;
using OptionalAction = nb::typed<nb::handle, std::optional<std::variant<Action, std::string>>>;
Key key_from(nb::handle value);
Action action_from(nb::handle value);
// A str, which need not be UTF-8.
using PathArgument = nb::typed<nb::handle, std::string>;
inline fs::path path_from(nb::handle value) { return nb::cast<fs::path>(value); }
// Rounded. Throws InputError unless it is on the dial.
int strength_from(double strength);
Side side_from(std::string_view name);
Observation observation_from(std::string_view name);
Json json_from(std::string_view text);
// From an object with "ice" and "characters", and perhaps "character_folders", "art" and "sounds".
Venue venue_from(const Json& folders);

// Far past any real value, and small enough that a step's sums cannot overflow.
inline constexpr int largest_field = 1 << 28;

// The state of a pyftg FrameData, or of its JSON as text or a dictionary. Nothing if it is empty.
std::optional<State> state_from_pyftg(nb::handle frame, const Matchup& matchup);
// As FrameData.to_dict() gives the server's frame. Without a state, that is the empty one.
using FrameDictionary = nb::typed<nb::dict, nb::str, nb::any>;
FrameDictionary pyftg_dictionary(const std::optional<State>& state, int round,
                                 const Matchup& matchup);

template <class T, std::size_t dimensions>
using ArrayArgument = nb::ndarray<T, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;
template <class T>
using Array = nb::ndarray<nb::numpy, T>;

// NumPy takes the values over.
template <class T, class Stored = T>
Array<T> array_of(std::vector<Stored> values, const std::vector<std::size_t>& shape) {
  auto* kept = new std::vector<Stored>(std::move(values));
  const nb::capsule owner(
      kept, [](void* pointer) noexcept { delete static_cast<std::vector<Stored>*>(pointer); });
  return Array<T>(kept->data(), shape.size(), shape.data(), owner);
}

inline Array<bool> mask_array(const ActionMask& mask) {
  return array_of<bool>(std::vector(mask.begin(), mask.end()), {mask.size()});
}

inline nb::bytes python_bytes(std::string_view bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}
inline nb::bytes packed(const Json& json) { return python_bytes(cbor_of(json)); }
inline Json unpacked(const nb::bytes& bytes) { return from_cbor({bytes.c_str(), bytes.size()}); }

}  // namespace icebreaker::python
