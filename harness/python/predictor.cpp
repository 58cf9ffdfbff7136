#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "agents/blind/tracker.hpp"
#include "agents/neural/present_observation.hpp"
#include "agents/neural/prompt.hpp"
#include "harness/game/pyftg/round_length.hpp"
#include "harness/game/sound/design.hpp"
#include "harness/python/bindings.hpp"
#include "harness/python/predictor_snapshot.hpp"

namespace icebreaker::python {
namespace {

// Delay compensation for a bot in Python. icebreaker/_predictor.py describes it.
class Predictor {
 public:
  using Samples =
      nb::ndarray<const float, nb::shape<block_samples, 2>, nb::c_contig, nb::device::cpu>;
  using Pickled = std::tuple<Matchup, std::string, nb::bytes>;

  Predictor(const Matchup& matchup, Side side)
      : given_(matchup),
        timeline_({matchup}, side),
        runner_(timeline_),
        watch_(matchup),
        tables_(matchup) {}
  explicit Predictor(const Pickled& saved)
      : Predictor(std::get<Matchup>(saved), side_from(std::get<std::string>(saved))) {
    const PredictorSnapshot snapshot =
        predictor_snapshot_from(unpacked(std::get<nb::bytes>(saved)), given_);
    timeline_.restore(snapshot.timeline);
    runner_.restore(snapshot.runner);
    watch_.restore(snapshot.watch);
    held_ = snapshot.held;
    has_answered_ = snapshot.has_answered;
  }
  // The runner refers to the timeline.
  Predictor(const Predictor&) = delete;
  Predictor& operator=(const Predictor&) = delete;
  ~Predictor() = default;

  [[nodiscard]] Pickled pickled() const {
    return {given_, lower_case(name_of(timeline_.side())),
            packed(predictor_json({timeline_.snapshot(), runner_.snapshot(), watch_.snapshot(),
                                   held_, has_answered_}))};
  }

  // Returns a line for the user, if there is news of the rules.
  std::optional<std::string> observe(const std::optional<State>& shown, bool in_control) {
    begin_frame();
    if (!shown && (timeline_.next_frame() == 0 || timeline_.next_frame() >= hidden_frames))
      pass_the_break();
    FrameData frame = shown ? frame_of(*shown) : FrameData();
    std::optional<std::string> news = watch_.observe(frame);
    frame.rules = watch_.rules();
    timeline_.observe(frame, in_control);
    runner_.observe();
    return news;
  }

  // From now on it is told frames by hear(). icebreaker/_tracker.py describes that.
  void listen(std::string_view settings) {
    const Json json = json_from(settings);
    maker_ = static_cast<SoundMaker>(
        position_of(string_in(json, "version"), sound_maker_names, "version"));
    tracker_ =
        std::make_unique<Tracker>(given_, timeline_.side(), find_design(given_, venue_from(json)));
  }

  // Returns what is wrong with its hearing, if anything is.
  std::optional<std::string_view> hear(int number, std::pair<bool, bool> front, bool in_control,
                                       const Samples& sound) {
    begin_frame();
    BlindFrame frame{.in_control = in_control, .maker = maker_};
    if (number >= 0) frame.delayed = {number, {front.first, front.second}};
    std::copy_n(sound.data(), frame.sound.size(), frame.sound.begin());
    Tracker& tracker = *tracker_;
    tracker.observe(frame);
    FrameData believed;
    tracker.show(believed);
    timeline_.observe(believed, in_control);
    runner_.observe();
    return tracker.trouble() ? std::optional(deed_of(*tracker.trouble())) : std::nullopt;
  }

  [[nodiscard]] Forecast forecast() const {
    Forecast forecast = timeline_.forecast();
    forecast.state.fighters[timeline_.side()].control = timeline_.in_control();
    return forecast;
  }

  [[nodiscard]] Array<float> observation(std::string_view name) const {
    const Observation kind = observation_from(name);
    const std::size_t size = size_of(kind);
    std::vector<float> values(size);
    if (!is_of_shown_frame(kind)) {
      encode_present(forecast(), timeline_.matchup(), tables_, timeline_.side(), values);
    } else {
      encode_shown(kind, timeline_.known(), timeline_.matchup(), tables_, timeline_.side(), values);
    }
    return array_of<float>(std::move(values), {size});
  }

  [[nodiscard]] ActionList options() const {
    return wants_move() ? runner_.options() : ActionList();
  }
  [[nodiscard]] bool wants_move() const { return runner_.wants_move(); }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }

  void start(ActionArgument move) {
    const Action action = action_from(move);
    if (std::ranges::count(options(), action) == 0)
      throw InputError(name_of(action),
                       " cannot begin now. Give one of legal_moves, when there are any.");
    runner_.start(action);
  }

  // A server may ask for a frame's key more than once.
  Key key() {
    if (!has_answered_) sent(runner_.key());
    return held_;
  }

  void sent(Key key) {
    timeline_.record_answer(held_ = key);
    if (tracker_) tracker_->record_answer(key);
    has_answered_ = true;
  }

 private:
  void begin_frame() {
    if (!std::exchange(has_answered_, false))
      throw InputError(
          "The predictor was not told the last frame's key. Call key() or sent() on every frame.");
  }

  // pyftg is sent nothing in it, and its last key stays held.
  void pass_the_break() {
    timeline_.observe(FrameData(), false);
    timeline_.record_answer(held_);
    runner_.observe();
  }

  [[nodiscard]] FrameData frame_of(const State& state) const {
    const Matchup& matchup = timeline_.matchup();
    FrameData frame{.empty = false, .round = 1, .state = state};
    pyftg::RoundLength(matchup.round_frames).tell(frame);
    for (const Side side : both_sides) {
      frame.sprites[side] = matchup.characters[side].sprite;
      frame.state.fighters[side].keys = {};
    }
    return frame;
  }

  Matchup given_;
  Timeline timeline_;
  MoveRunner runner_;
  RuleWatch watch_;
  MoveTables tables_;
  Key held_ = key::none;
  bool has_answered_ = true;
  std::unique_ptr<Tracker> tracker_;
  SoundMaker maker_ = SoundMaker::generator;
};

}  // namespace

void bind_predictor(nb::module_& module) {
  nb::class_<Predictor>(module, "Predictor")
      .def(
          "__init__",
          [](Predictor* p, const Game& game, std::string_view side) {
            new (p) Predictor(game.matchup(), side_from(side));
          },
          "game"_a, "side"_a)
      .def("__getstate__", &Predictor::pickled)
      .def("__setstate__",
           [](Predictor& p, const Predictor::Pickled& saved) { new (&p) Predictor(saved); })
      .def("observe", &Predictor::observe, "shown"_a.none(), "in_control"_a)
      .def("listen", &Predictor::listen, "settings"_a)
      .def("hear", &Predictor::hear, "number"_a, "front"_a, "in_control"_a, "sound"_a)
      .def("present", [](const Predictor& p) { return p.forecast().state; })
      .def("observation", &Predictor::observation, "name"_a)
      .def("options",
           [](const Predictor& p) {
             const ActionList moves = p.options();
             return std::vector(moves.begin(), moves.end());
           })
      .def("mask", [](const Predictor& p) { return mask_array(mask_of(p.options())); })
      .def_prop_ro("wants_move", &Predictor::wants_move)
      .def_prop_ro("revision", [](const Predictor& p) { return p.timeline().revision(); })
      .def_prop_ro("matchup",
                   [](const Predictor& p) -> const Matchup& { return p.timeline().matchup(); })
      .def("start", &Predictor::start, "move"_a)
      .def("key", &Predictor::key)
      .def(
          "sent", [](Predictor& p, KeyArgument key) { p.sent(key_from(key)); }, "key"_a);
}

}  // namespace icebreaker::python
