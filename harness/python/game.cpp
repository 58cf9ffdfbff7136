#include "agents/neural/present_observation.hpp"
#include "agents/neural/prompt.hpp"
#include "harness/python/bindings.hpp"
#include "simulator/staging.hpp"
#include "simulator/step.hpp"

namespace icebreaker::python {
namespace {

void step_and_score(ScoredState& state, const Game& game, PerSide<Key> keys) {
  if (!game.has_style_scores || state.known_style() == nullptr) state.style.reset();
  if (!state.style) return step(state, game.matchup(), keys);
  const PerSide<Fighter> before = state.fighters;
  step(state, game.matchup(), keys);
  state.style->add_frame(before, state, game.matchup());
}

nb::typed<nb::dict, nb::str, int> style_scores(const Game& game, const ScoredState& state,
                                               std::string_view name) {
  const Side side = side_from(name);
  const std::span<const std::string_view> names = style_names(game.matchup().characters[side].name);
  nb::dict scores;
  if (names.empty()) return scores;
  const StyleTally* tally = state.known_style();
  if (tally == nullptr) {
    throw InputError(
        "This state's style scores are unknown, since they depend on every frame of its round. "
        "Take a state from a replay, or play one from start() with step() or step_moves() and "
        "leave its frame alone.");
  }
  for (std::size_t i = 0; i < names.size(); ++i)
    scores[nb::cast(names[i])] = tally->scores[side][i];
  return scores;
}

void step_by_keys(const Game& game, ScoredState& state, KeyArgument p1, KeyArgument p2) {
  step_and_score(state, game, {key_from(p1), key_from(p2)});
  require_all_projectiles(state, game.matchup());
}

ActionList legal_moves(const Matchup& matchup, const State& state, Side side) {
  const Fighter& fighter = state.fighters[side];
  const Character& character = matchup.characters[side];
  if (round_over(state, matchup) || !can_choose(fighter, character)) return {};
  return options_for(fighter, character);
}

MoveEntry entry_for(nb::handle move, const Matchup& matchup, const State& state, Side side) {
  if (move.is_none()) return {};
  const Action action = action_from(move);
  if (std::ranges::count(legal_moves(matchup, state, side), action) == 0)
    throw InputError(name_of(side), " cannot begin ", name_of(action),
                     " now. Give one of legal_moves(), or None.");
  return {action, state.fighters[side], matchup.characters[side]};
}

// Both entries end here, so that the state alone says all that follows.
int step_by_moves(const Game& game, ScoredState& state, OptionalAction p1, OptionalAction p2) {
  const Matchup& matchup = game.matchup();
  PerSide<MoveEntry> entries{entry_for(p1, matchup, state, Side::p1),
                             entry_for(p2, matchup, state, Side::p2)};
  const auto key_of = [&](Side side) {
    return entries[side].key(state.fighters[side], matchup.characters[side], state.frame);
  };
  const auto has_choice = [&](Side side) {
    return can_choose(state.fighters[side], matchup.characters[side]);
  };
  const int start = state.frame;
  while (!round_over(state, matchup)) {
    step_and_score(state, game, {key_of(Side::p1), key_of(Side::p2)});
    if (entries.p1.is_over() && entries.p2.is_over() && std::ranges::any_of(both_sides, has_choice))
      break;
  }
  require_all_projectiles(state, matchup);
  return state.frame - start;
}

std::optional<std::string> winner_of(const Game& game, const State& state) {
  const std::optional<Side> winner = result_of(state, game.matchup()).winner();
  if (!winner || !round_over(state, game.matchup())) return std::nullopt;
  return lower_case(name_of(*winner));
}

Array<float> observe(const Game& game, const State& state, std::string_view side,
                     std::string_view name) {
  const Observation observation = observation_from(name);
  const std::size_t size = size_of(observation);
  std::vector<float> values(size);
  if (is_of_shown_frame(observation)) {
    encode_shown(observation, state, game.matchup(), *game.tables, side_from(side), values);
  } else {
    encode_present({state}, game.matchup(), *game.tables, side_from(side), values);
  }
  return array_of<float>(std::move(values), {size});
}

void def_terms(nb::class_<Game>& game) {
  game.def_prop_ro(
          "_matchup", [](const Game& g) { return g.matchup(); }, nb::rv_policy::move)
      .def_prop_ro("p1",
                   [](const Game& g) -> const Character& { return g.matchup().characters.p1; })
      .def_prop_ro("p2",
                   [](const Game& g) -> const Character& { return g.matchup().characters.p2; })
      .def_prop_ro("rules", [](const Game& g) { return name_of(g.matchup().rules); })
      .def_prop_ro(
          "hp",
          [](const Game& g) { return std::pair(g.matchup().start_hp.p1, g.matchup().start_hp.p2); })
      .def_prop_ro("time_mode", [](const Game& g) { return !g.matchup().knockouts; })
      .def_prop_ro("round_frames", [](const Game& g) { return g.matchup().round_frames; });
}

void def_questions(nb::class_<Game>& game) {
  game.def(
          "is_over",
          [](const Game& g, const State& state) { return round_over(state, g.matchup()); },
          "state"_a)
      .def("winner", winner_of, "state"_a,
           "'p1' or 'p2'. None for a draw, or while the round goes on.")
      .def(
          "legal_moves",
          [](const Game& g, const State& state, std::string_view side) {
            const ActionList moves = legal_moves(g.matchup(), state, side_from(side));
            return std::vector(moves.begin(), moves.end());
          },
          "state"_a, "side"_a,
          "Those that can begin within two frames, cancels included. Empty if it has no choice.")
      .def(
          "action_mask",
          [](const Game& g, const State& state, std::string_view side) {
            return mask_array(mask_of(legal_moves(g.matchup(), state, side_from(side))));
          },
          "state"_a, "side"_a, "legal_moves(), in the environments' order.")
      .def("observe", observe, "state"_a, "side"_a, "observation"_a = "present",
           "An environment's observation of this very state, with no delay.")
      .def("style_scores", style_scores, "state"_a, "side"_a,
           "Its style scores so far in the round, unscaled, by their official names.\n\nOnly "
           "GARNET, LUD and NEZ have any. It is an error if the state does not know them, as after "
           "a rollout or from_pyftg().")
      .def(
          "body",
          [](const Game& g, const State& state, std::string_view name) {
            const Side side = side_from(name);
            return state.fighters[side].body(g.matchup().characters[side]);
          },
          "state"_a, "side"_a, "Where it can be hit, on the stage.")
      .def(
          "distance",
          [](const Game& g, const State& state) { return distance_x(state, g.matchup()); },
          "state"_a, "Between the centres of the two bodies.");
}

}  // namespace

void bind_game(nb::module_& module) {
  nb::class_<Game> game(module, "Game");
  game.def(nb::init<const Matchup&>(), "matchup"_a);
  def_terms(game);
  def_questions(game);
  game.def(
          "start",
          [](const Game& g) {
            return ScoredState{opening_state(g.matchup()), StyleTally()};
          },
          "The state before a round's first frame.")
      .def(
          "standing",
          [](const Game& g, int distance) {
            if (distance < 0 || distance > stage_width)
              throw InputError("distance is from 0 to ", stage_width, ", not ", distance, ".");
            return ScoredState{standing(g.matchup(), distance), StyleTally()};
          },
          "distance"_a,
          "A state in which both stand with control, this far apart about the middle.")
      .def(
          "begin_action",
          [](const Game& g, State& state, std::string_view side, ActionArgument action) {
            begin_action(state, g.matchup(), side_from(side), action_from(action));
          },
          "state"_a, "side"_a, "action"_a,
          "Puts a fighter at the start of an action, whatever it was doing, at no cost.")
      .def(
          "from_pyftg",
          [](const Game& g, nb::handle frame) { return state_from_pyftg(frame, g.matchup()); },
          "frame"_a,
          "The state that a pyftg FrameData shows, or None for an empty one.\n\nIt also takes the "
          "frame's JSON, as text or as a dictionary.")
      .def(
          "to_pyftg_dict",
          [](const Game& g, const std::optional<State>& state, int round) {
            return pyftg_dictionary(state, round, g.matchup());
          },
          "state"_a.none(), nb::kw_only(), "round"_a = 1,
          "The server's frame of this state, as pyftg's FrameData.to_dict() gives it.\n\nNone "
          "gives the empty frame. pyftg need not be installed.")
      .def("step", step_by_keys, "state"_a, "p1_key"_a, "p2_key"_a, "Plays one frame, in place.")
      .def("step_moves", step_by_moves, "state"_a, "p1_move"_a.none(), "p2_move"_a.none(),
           "Enters both moves as keys, in place, and plays on until a side has a choice.\n\nNone "
           "holds a crouching guard. Returns the frames played.")
      .def(
          "key_for",
          [](const Game& g, const State& state, std::string_view name, ActionArgument move) {
            const Side side = side_from(name);
            const KeyPress press = next_key(action_from(move), state.fighters[side],
                                            g.matchup().characters[side], state.frame);
            return std::pair(press.key, press.completes);
          },
          "state"_a, "side"_a, "move"_a,
          "The next key towards a move, and whether it is the last.");
}

}  // namespace icebreaker::python
