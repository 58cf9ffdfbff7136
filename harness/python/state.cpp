#include "agents/formats/formats.hpp"
#include "agents/formats/state_bytes.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {
namespace {

int in_range(const char* name, std::int64_t value, int low, int high = largest_field) {
  if (value < low || value > high)
    throw InputError(name, " is from ", low, " to ", high, ", not ", value, ".");
  return static_cast<int>(value);
}

template <class Class>
void def_number(nb::class_<Class>& type, const char* name, int Class::*field, const char* help,
                int low = -largest_field) {
  type.def_prop_rw(
      name, [field](const Class& object) { return object.*field; },
      [=](Class& object, std::int64_t value) { object.*field = in_range(name, value, low); }, help);
}

// NumPy's booleans are no bool.
void def_flag(nb::class_<Fighter>& type, const char* name, bool Fighter::*field, const char* help) {
  type.def_prop_rw(
      name, [field](const Fighter& f) { return f.*field; },
      [field](Fighter& f, nb::handle value) { f.*field = static_cast<bool>(nb::bool_(value)); },
      help);
}

template <class Class>
void def_equality(nb::class_<Class>& type) {
  type.def(
      "__eq__",
      [](const Class& own, nb::handle other) {
        return nb::isinstance<Class>(other) && own == nb::cast<const Class&>(other);
      },
      "other"_a.none());
  type.attr("__hash__") = nb::none();
}

std::string side_text(Side side) { return lower_case(name_of(side)); }

std::string fighter_text(const Fighter& f) {
  return concat(name_of(f.action), ", hp=", f.hp, ", energy=", f.energy, ", x=", f.x, ", y=", f.y);
}

void bind_attack(nb::module_& module) {
  nb::class_<Attack> attack(
      module, "Attack",
      "A live attack or a projectile. Its size and effects are in its action's row.");
  attack
      .def(
          "__init__",
          [](Attack* self, ActionArgument action, std::string_view owner, std::int64_t left,
             std::int64_t top, int age, bool flies_left) {
            new (self) Attack{in_range("left", left, -largest_field),
                              in_range("top", top, -largest_field),
                              static_cast<std::uint16_t>(in_range("age", age, 0, UINT16_MAX)),
                              action_from(action),
                              side_from(owner) == Side::p2,
                              flies_left};
          },
          "action"_a, "owner"_a, "left"_a, "top"_a, "age"_a = 0, "flies_left"_a = false)
      .def_ro("action", &Attack::action)
      .def_prop_ro("owner", [](const Attack& a) { return side_text(a.owner()); })
      .def_ro("left", &Attack::left)
      .def_ro("top", &Attack::top)
      .def_ro("age", &Attack::age)
      .def_prop_ro("flies_left", [](const Attack& a) -> bool { return a.flies_left; })
      .def("__repr__", [](const Attack& a) {
        return concat("<Attack ", name_of(a.action), " of ", side_text(a.owner()),
                      ", left=", a.left, ", top=", a.top, ", age=", a.age, ">");
      });
  attack.def("__reduce__", [](const Attack& a) {
    return nb::make_tuple(nb::type<Attack>(),
                          nb::make_tuple(name_of(a.action), side_text(a.owner()), a.left, a.top,
                                         a.age, bool{a.flies_left}));
  });
  def_equality(attack);
}

void bind_fighter(nb::module_& module) {
  nb::class_<Fighter> fighter(module, "Fighter",
                              "A view into its state, so setting a field changes that state.");
  def_number(fighter, "hp", &Fighter::hp, "It may pass below 0.");
  def_number(fighter, "energy", &Fighter::energy, "Up to 300.");
  def_number(fighter, "x", &Fighter::x, "The sprite's left edge, as in a replay. See Game.body().");
  def_number(fighter, "y", &Fighter::y, "The sprite's top edge.");
  def_number(fighter, "vx", &Fighter::vx, "Pixels a frame, to the right.");
  def_number(fighter, "vy", &Fighter::vy, "Pixels a frame, downwards.");
  def_number(fighter, "timer", &Fighter::timer, "Frames left of its action.");
  def_number(fighter, "combo", &Fighter::combo, "Hits in its combo.", 0);
  def_number(fighter, "last_hit_frame", &Fighter::last_hit_frame, "When it last hit.");
  def_flag(fighter, "facing_right", &Fighter::facing_right, "On the screen.");
  def_flag(fighter, "control", &Fighter::control, "Whether it is free to act.");
  def_flag(fighter, "confirmed", &Fighter::confirmed,
           "Its attack has connected, so it may cancel.");
  fighter
      .def_prop_rw(
          "action", [](const Fighter& f) { return f.action; },
          [](Fighter& f, ActionArgument action) { f.action = action_from(action); },
          "Game.begin_action() sets this together with the timer, stance and speed.")
      .def_rw("stance", &Fighter::stance)
      .def_prop_rw(
          "attack", [](const Fighter& f) { return f.attack; },
          [](Fighter& f, std::optional<Attack> attack) { f.attack = attack; },
          nb::for_setter(nb::arg("value").none()), nb::for_getter(nb::rv_policy::move),
          "Its live melee attack.")
      .def_prop_ro(
          "key", [](const Fighter& f) { return f.keys.previous; },
          "What it held on the last frame.")
      .def("__repr__", [](const Fighter& f) { return concat("<Fighter ", fighter_text(f), ">"); });
  def_equality(fighter);
}

void set_projectiles(ScoredState& state, const std::vector<Attack>& projectiles) {
  if (projectiles.size() > Projectiles::capacity)
    throw InputError("A state holds up to ", Projectiles::capacity, " projectiles.");
  state.projectiles.clear();
  for (const Attack& projectile : projectiles) state.projectiles.add(projectile);
}

nb::typed<nb::tuple, Attack, nb::ellipsis> projectiles_of(const State& state) {
  return nb::tuple(nb::cast(std::vector(state.projectiles.begin(), state.projectiles.end())));
}

nb::bytes bytes_of_state(const State& state) { return python_bytes(state_bytes(state)); }
State state_in(const nb::bytes& data) { return state_from_bytes({data.c_str(), data.size()}); }

// The state's bytes, and then its version of icebreaker-style and the numbers of its tally.
using ScoredPickle = std::pair<nb::bytes, std::vector<int>>;

void for_each_number(auto& tally, auto visit) {
  for (const Side side : both_sides) {
    for (auto& score : tally.scores[side]) visit(score);
    visit(tally.frames_at_range[side]);
  }
}

std::variant<nb::bytes, ScoredPickle> pickled_state(const ScoredState& state) {
  const StyleTally* tally = state.known_style();
  if (tally == nullptr) return bytes_of_state(state);
  std::vector<int> numbers{formats::style.version};
  for_each_number(*tally, [&](int number) { numbers.push_back(number); });
  return ScoredPickle(bytes_of_state(state), std::move(numbers));
}

ScoredState unpickled_state(const std::variant<nb::bytes, ScoredPickle>& saved) {
  if (const auto* bytes = std::get_if<nb::bytes>(&saved)) return {state_in(*bytes)};
  const ScoredPickle& scored = std::get<ScoredPickle>(saved);
  const State state = state_in(scored.first);
  std::size_t at = 0;
  const auto next = [&] {
    if (at == scored.second.size()) throw InputError("This pickle's style scores are cut short.");
    return in_range("A style score", scored.second[at++], -largest_field);
  };
  readable_version(next(), formats::style, "This pickle");
  StyleTally tally{.frames = state.frame};
  for_each_number(tally, [&](int& number) { number = next(); });
  return {state, tally};
}

}  // namespace

void bind_state(nb::module_& module) {
  bind_attack(module);
  bind_fighter(module);
  const auto copy = [](const ScoredState& state) { return state; };
  nb::class_<ScoredState> state(module, "State",
                                "A round between two frames. A Game makes one, and steps it.");
  def_number<ScoredState>(state, "frame", &State::frame, "Frames played.", 0);
  state.def_prop_ro("p1", [](State& s) -> Fighter& { return s.fighters.p1; });
  state.def_prop_ro("p2", [](State& s) -> Fighter& { return s.fighters.p2; });
  def_equality(state);
  state
      .def(
          "__getitem__",
          [](State& s, std::string_view side) -> Fighter& { return s.fighters[side_from(side)]; },
          "side"_a, nb::rv_policy::reference_internal)
      .def_prop_rw("projectiles", projectiles_of, set_projectiles, "Oldest first.")
      .def("copy", copy)
      .def("__copy__", copy)
      .def(
          "__deepcopy__", [](const ScoredState& s, nb::handle /*memo*/) { return s; }, "memo"_a)
      .def("to_bytes", bytes_of_state, "Equal for equal states, so it can be a dictionary's key.")
      .def_static("from_bytes", state_in, "data"_a)
      .def("__getstate__", pickled_state)
      .def("__setstate__",
           [](ScoredState& s, const std::variant<nb::bytes, ScoredPickle>& saved) {
             new (&s) ScoredState(unpickled_state(saved));
           })
      .def("__repr__", [](const State& s) {
        return concat("<State frame=", s.frame, "; p1 ", fighter_text(s.fighters.p1), "; p2 ",
                      fighter_text(s.fighters.p2), ">");
      });
}

}  // namespace icebreaker::python
