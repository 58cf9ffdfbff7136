// From an action to the keys that give it.
//
// The next key follows from the key history alone, with no queue. So a motion is entered during
// recovery and finished on the first frame that it can start, and a missed frame or a change of
// facing costs no more than it must.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

// The levers of a move, the last of them held together with the button.
struct Command {
  Levers levers = lever::neutral;
  Key button = key::none;

  [[nodiscard]] constexpr Levers last() const { return levers & lever::last_one; }
  [[nodiscard]] constexpr Levers middle() const { return levers >> lever::bits & lever::last_one; }
  [[nodiscard]] constexpr Levers first() const { return levers >> 2 * lever::bits; }
};

// Actions that no key gives, such as recoveries, have the neutral command.
inline constexpr std::array<Command, action_count> commands = [] {
  using namespace lever;
  std::array<Command, action_count> table{};
  const auto attack = [&](Action with_a, Levers levers) {
    table[index_of(with_a)] = {levers, key::a};
    table[index_of(with_a + 1)] = {levers, key::b};
  };
  // Downwards, so that the neutral lever wins where several give the same action.
  for (int direction = last_one; direction >= 0; --direction) {
    table[index_of(ground_moves[direction])].levers = direction;
    attack(ground_attacks[direction], direction);
    attack(air_attacks[direction], direction);
  }
  for (const int offset : {0, air_special_offset}) {
    attack(Action::stand_d_df_fa + offset, d_df_f);
    attack(Action::stand_f_d_dfa + offset, f_d_df);
    attack(Action::stand_d_db_ba + offset, d_db_b);
  }
  table[index_of(Action::stand_d_df_fc)] = {d_df_f, key::c};
  table[index_of(Action::air_guard)].levers = back;
  table[index_of(Action::dash)].levers = sequence(forward, neutral, forward);
  table[index_of(Action::back_step)].levers = sequence(back, neutral, back);
  return table;
}();

constexpr Command command_for(Action action) { return commands[index_of(action)]; }

// A bit for each action that keys can ask for: from the ground, and from the air.
inline constexpr std::array<std::uint64_t, 2> askable_actions = [] {
  std::array<std::uint64_t, 2> sets{};
  for (const Action action : all_actions) {
    const bool air_action = action == Action::air || action == Action::air_guard ||
                            (action >= Action::air_a && action <= Action::air_db) ||
                            (action >= Action::air_fa && action <= Action::air_ub) ||
                            (action >= Action::air_d_df_fa && action <= Action::air_d_db_bb);
    const Command command = command_for(action);
    const bool has_keys = command.levers != lever::neutral || command.button != key::none ||
                          action == Action::stand || action == Action::air;
    if (has_keys) sets[air_action ? 1 : 0] |= std::uint64_t{1} << index_of(action);
  }
  return sets;
}();

constexpr bool can_be_asked_for(Action action, bool airborne) {
  return (askable_actions[airborne ? 1 : 0] >> index_of(action) & 1) != 0;
}

constexpr Key key_for(Levers direction, Key button, bool facing_right) {
  return static_cast<Key>(lever::for_facing(direction, facing_right) << lever::key_shift | button);
}

// Held while there is nothing else to do: it guards, and it clears any loaded motion.
inline constexpr Levers resting_lever = lever::down_back;

struct KeyPress {
  Key key = key::none;
  bool completes = false;  // This key asks for the action, rather than preparing for it.
};

namespace detail {

// Whether a one-key command would be read as a special, a dash or a back step.
constexpr bool would_be_misread(Command command, Levers runs, Levers held) {
  const Levers last = command.last();
  const Levers after = last != lever::neutral && last != held ? runs << lever::bits | last : runs;
  if (command.button == key::none) {
    const Levers taps = after & lever::last_two;
    return last != lever::neutral && (taps == lever::dash || taps == lever::back_step);
  }
  const Levers motion = after & lever::last_three;
  return motion == lever::d_df_f || motion == lever::f_d_df || motion == lever::d_db_b ||
         (after & lever::last_four) == lever::f_df_d_df;
}

}  // namespace detail

// The key to play on `frame` so that `action` starts as soon as it can.
inline KeyPress next_key(Action action, const Fighter& fighter, const Character& character,
                         int frame) {
  const Command command = command_for(action);
  const KeyHistory& history = fighter.keys;
  const Levers runs = lever::for_facing(history.runs, fighter.facing_right);
  const Levers held = lever::for_facing(lever::of_key(history.previous), fighter.facing_right);
  const auto prepare = [&](Levers direction) {
    return KeyPress{key_for(direction, key::none, fighter.facing_right), false};
  };
  const bool able = fighter.may_start(character[action].level, character) &&
                    (history.previous & command.button) == 0;

  if (command.first() == lever::neutral) {
    if (!able) return prepare(resting_lever);
    if (detail::would_be_misread(command, runs, held)) {
      return prepare((runs & lever::last_one) == resting_lever ? lever::down_forward
                                                               : resting_lever);
    }
  } else {
    // A double tap's middle is neutral, so its second run is the last lever itself.
    const bool taps = command.middle() == lever::neutral;
    const Levers second = taps ? command.last() : command.middle();
    const bool has_two = (runs & lever::last_two) == lever::sequence(command.first(), second) &&
                         history.reaches(1, frame);
    const bool has_one = (runs & lever::last_one) == command.first() && history.reaches(0, frame);
    if (!has_one && !has_two) return prepare(command.first());
    const bool loaded = taps ? has_two || held == lever::neutral : has_two;
    if (!loaded || !able) return prepare(command.middle());
  }
  return {key_for(command.last(), command.button, fighter.facing_right), true};
}

}  // namespace icebreaker
