#include "harness/python/bindings.hpp"
#include "simulator/motion_columns.hpp"

namespace icebreaker::python {
namespace {

enum class KeyBit : Key {};

std::string repr_of(nb::handle value) { return nb::repr(value).c_str(); }

int gym_index(Action action) {
  return static_cast<int>(std::ranges::find(gym_actions, action) - gym_actions.begin());
}

// Nothing for what is no whole number, as an Action is not.
std::optional<Py_ssize_t> index_in(nb::handle value) {
  const Py_ssize_t index = PyNumber_AsSsize_t(value.ptr(), nullptr);
  if (index != -1 || PyErr_Occurred() == nullptr) return index;
  PyErr_Clear();
  return std::nullopt;
}

Action from_gym(nb::typed<nb::handle, SupportsIndex> value) {
  const std::optional<Py_ssize_t> index = index_in(value);
  if (!index) throw nb::type_error(concat(repr_of(value), " is no environment's number.").c_str());
  if (*index < 0 || *index >= action_count)
    throw InputError("There is no action ", *index, ". Give one from 0 to ", action_count - 1, ".");
  return gym_actions[*index];
}

// So that `replay.actions == Action.DASH` works.
bool equals(Action action, nb::handle other) {
  if (Action theirs{}; nb::try_cast(other, theirs, false)) return action == theirs;
  return index_in(other) == index_of(action);
}

}  // namespace

Key key_from(nb::handle value) {
  const std::optional<Py_ssize_t> bits = index_in(value);
  if (!bits) {
    throw nb::type_error(
        concat(
            repr_of(value),
            " is no key. Give Key bits, such as Key.DOWN | Key.A, or play moves with step_moves().")
            .c_str());
  }
  if (*bits < 0 || *bits > key::all)
    throw InputError("There is no key ", *bits, ". Give one from 0 to ", key::all, ".");
  return static_cast<Key>(*bits);
}

Action action_from(nb::handle value) {
  if (Action action{}; nb::try_cast(value, action, false)) return action;
  if (nb::isinstance<nb::str>(value))
    return all_actions[position_of(nb::cast<std::string_view>(value), action_names, "action")];
  throw nb::type_error(concat(repr_of(value),
                              " is no Action. For a number, give Action(n) if it is from a replay, "
                              "and Action.from_gym(n) if from an environment.")
                           .c_str());
}

void bind_actions(nb::module_& module) {
  // It is no int, or NumPy would turn it into a number that an environment reads in its own order.
  nb::enum_<Action> actions(module, "Action",
                            "The 56 actions, numbered as in Motion.csv and in replays.");
  for (const Action action : all_actions) actions.value(to_text(name_of(action)).c_str(), action);
  actions.def_prop_ro("gym_index", gym_index, "Its number in environments, masks and networks.");
  actions.def_static("from_gym", from_gym, "index"_a,
                     "The action that has this number in environments.");
  actions.def("__int__", index_of)
      .def("__hash__", index_of)
      .def("__eq__", equals, "other"_a.none());
  actions.def(
      "__lt__", [](Action a, Action b) { return a < b; }, "other"_a);

  nb::enum_<Stance> stances(module, "Stance", nb::is_arithmetic(),
                            "What Motion.csv calls the state.");
  for (std::size_t i = 0; i < stance_names.size(); ++i)
    stances.value(to_text(stance_names[i]).c_str(), static_cast<Stance>(i));

  nb::enum_<AttackType>(module, "AttackType", nb::is_arithmetic())
      .value("NONE", AttackType::none)
      .value("HIGH", AttackType::high)
      .value("MIDDLE", AttackType::middle)
      .value("LOW", AttackType::low)
      .value("THROW", AttackType::grab);

  nb::enum_<KeyBit>(module, "Key", nb::is_arithmetic(), nb::is_flag(),
                    "What is held on a frame, as a replay's bits. LEFT and RIGHT are the screen's.")
      .value("NONE", KeyBit{key::none})
      .value("A", KeyBit{key::a})
      .value("B", KeyBit{key::b})
      .value("C", KeyBit{key::c})
      .value("DOWN", KeyBit{key::down})
      .value("LEFT", KeyBit{key::left})
      .value("RIGHT", KeyBit{key::right})
      .value("UP", KeyBit{key::up});
}

}  // namespace icebreaker::python
