#include "harness/jobs/gym/environments.hpp"

#include "agents/formats/prompt_json.hpp"
#include "agents/neural/policy.hpp"
#include "harness/game/screen/window.hpp"
#include "harness/python/bindings.hpp"
#include "harness/python/long_call.hpp"
#include "simulator/step.hpp"

namespace icebreaker::python {
namespace {

using Buffer = nb::ndarray<nb::c_contig, nb::device::cpu>;
// icebreaker/_rounds.py has its two methods.
using Callbacks = nb::handle;

Environments::Opponents opponents_behind(Callbacks callbacks) {
  using Player = Environments::Opponents::Player;
  return {
      [callbacks](Player player, std::optional<std::int32_t> seed,
                  std::span<const std::byte> observation, const ActionMask& mask) {
        const nb::gil_scoped_acquire acquired;
        return nb::cast<int>(callbacks.attr("choose")(
            player.environment, player.id, seed, nb::bytes(observation.data(), observation.size()),
            nb::bytes(mask.data(), mask.size())));
      },
      [callbacks](Player player, bool is_first, std::string_view request) {
        const nb::gil_scoped_acquire acquired;
        const auto reply = nb::cast<nb::bytes>(callbacks.attr("answer")(
            player.environment, player.id, is_first, python_bytes(request)));
        return std::string(reply.c_str(), reply.size());
      }};
}

// It keeps the arrays that it writes to. The callbacks come with each call instead, since a cycle
// through them could never be collected. icebreaker/_rounds.py lets one thread in at a time.
class BoundEnvironments {
 public:
  BoundEnvironments(std::string_view settings, std::string_view options)
      : environments(std::make_unique<Environments>(json_from(settings), json_from(options))) {}
  BoundEnvironments(const nb::bytes& snapshot, Callbacks callbacks) {
    Json saved = unpacked(snapshot);
    LongCall call;
    environments = Environments::restored(std::move(saved), opponents_behind(callbacks),
                                          [&call] { call.check(); });
  }

  void write_to(const Buffer& observations, const Buffer& masks, const Buffer& facts) {
    require_rows(observations, environments->observation_bytes());
    require_rows(masks, action_count);
    require_rows(facts, sizeof(Environments::Facts));
    buffers_ = {observations, masks, facts};
  }
  void read_from(const ArrayArgument<std::int64_t, 1>& actions) {
    require_rows(actions, sizeof(std::int64_t));
    actions_ = actions;
  }

  void reset(int index, std::uint64_t seed, const std::optional<State>& start,
             Callbacks callbacks) {
    const nb::gil_scoped_release released;
    environments->reset(index, seed, start, rows(callbacks));
  }
  void begin_next(Callbacks callbacks) {
    const nb::gil_scoped_release released;
    environments->begin_next(rows(callbacks));
  }
  void step(Callbacks callbacks) {
    LongCall call;
    Environments::Rows outputs = rows(callbacks);
    outputs.should_stop = [&call] { return call.is_interrupted(); };
    environments->step(actions_.data(), outputs);
    call.check();
  }
  void observe() const { environments->observe(rows({})); }

  std::unique_ptr<Environments> environments;

 private:
  void require_rows(const auto& array, std::size_t bytes_each) const {
    if (array.nbytes() != environments->row_count() * bytes_each)
      throw InputError("An array has the wrong size.");
  }

  [[nodiscard]] Environments::Rows rows(Callbacks callbacks) const {
    if (!buffers_[0].is_valid() || !actions_.is_valid())
      throw InputError("The arrays have not been given.");
    return {buffers_[0].data(), static_cast<std::uint8_t*>(buffers_[1].data()),
            static_cast<Environments::Facts*>(buffers_[2].data()), opponents_behind(callbacks)};
  }

  std::array<Buffer, 3> buffers_;
  ArrayArgument<std::int64_t, 1> actions_;
};

ScoredState true_state(const BoundEnvironments& bound, int index) {
  const Episode& episode = bound.environments->episode(index);
  if (episode.setup().begins_in_mid_fight()) return {episode.present()};
  return {episode.present(), episode.style()};
}

// The window after each of these numbers of frames, which are in order and have been played.
std::vector<Array<std::uint8_t>> render_past(const BoundEnvironments& bound, int index,
                                             const std::vector<int>& frames) {
  constexpr ScreenShape shape{480, 320};
  constexpr int frames_that_leave_flashes = 4;
  const Episode& episode = bound.environments->episode(index);
  const Art art = bound.environments->art_of(index);
  const Matchup& matchup = episode.matchup();
  State state = episode.first_state();
  const int first = state.frame;
  WindowFrame window;
  std::vector<Array<std::uint8_t>> pictures;
  for (const int frame : frames) {
    while (state.frame < frame) {
      step(state, matchup, episode.keys().at(state.frame - first));
      if (frame - state.frame < frames_that_leave_flashes) window.advance(state, matchup);
    }
    std::vector<std::uint8_t> pixels(shape.size());
    draw_window(window, state, matchup, art, {}, shape, pixels);
    pictures.push_back(array_of<std::uint8_t>(std::move(pixels), {shape.height, shape.width, 3}));
  }
  return pictures;
}

Array<std::uint8_t> render(const BoundEnvironments& bound, int index) {
  return render_past(bound, index, {bound.environments->episode(index).frame()}).front();
}

void save_replay(const BoundEnvironments& bound, int index, PathArgument path) {
  const Replay* replay = bound.environments->episode(index).replay();
  if (bound.environments->episode(index).setup().begins_in_mid_fight())
    throw InputError("This episode began from a given state, and a .dat file cannot hold that.");
  if (replay == nullptr)
    throw InputError("Nothing was recorded. Make the environment with record=True.");
  write_file(path_from(path), replay_bytes(*replay));
}

// Of every character that the environment could name. Its own come last, since they may be folders.
Sprites sprites_for(const Json& description) {
  Catalogue catalogue(venue_from(description.at("folders")));
  std::vector<std::string> names = catalogue.names();
  for (const Json& source : description.at("character_sources")) names.push_back(source);
  std::erase(names, "");
  Sprites sprites;
  for (const std::string& name : names) {
    try {
      const Character character = catalogue.load(name);
      sprites[character.name] = character.sprite;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): nobody can play that one.
    }
  }
  return sprites;
}

// `description` is an environment's, with made_by, masked, and layers, each [inputs, outputs,
// activation]. `numbers` has each layer's weights, then its biases.
void export_policy(std::string_view description, const ArrayArgument<const float, 1>& numbers,
                   PathArgument path) {
  const Json json = json_from(description);
  const Json masked = json.value("masked", Json());
  Weights weights{json.at("observation"),
                  actions_name(string_in(json, "stepping"),
                               masked.is_null() ? std::nullopt : std::optional(masked.get<bool>())),
                  {},
                  json.at("made_by"),
                  sprites_for(json)};
  const float* values = numbers.data();
  for (const Json& shape : json.at("layers")) {
    Layer& layer = weights.layers.emplace_back(
        Layer{shape.at(0), shape.at(1), activation_named(shape.at(2).get<std::string>())});
    const float* biases = values + static_cast<std::ptrdiff_t>(layer.inputs) * layer.outputs;
    layer.weights.assign(values, biases);
    values = biases + layer.outputs;
    layer.biases.assign(biases, values);
  }
  // Nothing is written that could not be played.
  const NamedText file{path_from(path).string(), weights_bytes(weights)};
  if (file.text.size() > max_data_file_bytes)
    throw InputError("The network is over the limit of 16 MB.");
  static_cast<void>(Policy(file));
  write_file(path_from(path), file.text);
}

}  // namespace

void bind_environments(nb::module_& module) {
  using Bound = BoundEnvironments;
  nb::class_<Bound>(module, "Environments")
      .def(nb::init<std::string_view, std::string_view>(), "settings"_a, "options"_a)
      .def(nb::init<const nb::bytes&, Callbacks>(), "snapshot"_a, "callbacks"_a)
      .def("snapshot", [](const Bound& b) { return packed(b.environments->snapshot()); })
      .def(
          "configure",
          [](Bound& b, std::string_view changes) { b.environments->configure(json_from(changes)); },
          "changes"_a)
      .def("description", [](const Bound& b) { return json_text(b.environments->description()); })
      .def(
          "write_to", &Bound::write_to, "observations"_a.noconvert(), "masks"_a.noconvert(),
          "facts"_a.noconvert(),
          nb::sig("def write_to(self, observations: object, masks: object, facts: object) -> None"))
      .def("read_from", &Bound::read_from, "actions"_a.noconvert())
      .def("reset", &Bound::reset, "index"_a, "seed"_a, "start"_a.none(), "callbacks"_a)
      .def("begin_next", &Bound::begin_next, "callbacks"_a)
      .def("step", &Bound::step, "callbacks"_a)
      .def("observe", &Bound::observe)
      .def("unready", [](const Bound& b) { return b.environments->unready(); })
      .def(
          "prompt",
          [](const Bound& b, int index) {
            return json_text(prompt_json(b.environments->episode(index).prompt()));
          },
          "index"_a)
      .def(
          "opponent_strength",
          [](const Bound& b, int index) {
            return b.environments->episode(index).opponent_strength();
          },
          "index"_a)
      .def(
          "set_opponent_strength",
          [](Bound& b, int index, double strength) {
            b.environments->set_opponent_strength(index, strength_from(strength));
          },
          "index"_a, "strength"_a)
      .def("state", true_state, "index"_a)
      .def(
          "matchup",
          [](const Bound& b, int index) { return b.environments->episode(index).matchup(); },
          "index"_a)
      .def(
          "first_frame",
          [](const Bound& b, int index) {
            return b.environments->episode(index).first_state().frame;
          },
          "index"_a)
      .def("render", render, "index"_a)
      .def("render_past", render_past, "index"_a, "frames"_a)
      .def("save_replay", save_replay, "index"_a, "path"_a);
  module.def("export_policy", export_policy, "description"_a, "numbers"_a, "path"_a);
}

}  // namespace icebreaker::python
