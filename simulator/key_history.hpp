// How the engine reads keys: the last 30 frames, kept as the four latest runs of the lever.
#pragma once

#include "simulator/action.hpp"
#include "simulator/types.hpp"

namespace icebreaker {

// A direction as four bits, named here for a fighter that faces right. Several pack into one
// integer, a nibble each with the latest lowest, so that a motion is one comparison.
using Levers = unsigned;
namespace lever {
inline constexpr Levers neutral = 0;
inline constexpr Levers down = 1;
inline constexpr Levers back = 2;
inline constexpr Levers forward = 4;
inline constexpr Levers up = 8;
inline constexpr Levers down_back = down | back;
inline constexpr Levers down_forward = down | forward;
inline constexpr Levers up_back = up | back;
inline constexpr Levers up_forward = up | forward;

inline constexpr int bits = 4;
inline constexpr int key_shift = 3;  // Where the directions sit in a Key.
inline constexpr Levers last_one = 0xf;
inline constexpr Levers last_two = 0xff;
inline constexpr Levers last_three = 0xfff;
inline constexpr Levers last_four = 0xffff;
inline constexpr Levers every_back = 0x2222;

template <class... Ordered>
constexpr Levers sequence(Ordered... levers) {
  Levers packed = 0;
  ((packed = packed << bits | levers), ...);
  return packed;
}

inline constexpr Levers d_df_f = sequence(down, down_forward, forward);
inline constexpr Levers f_d_df = sequence(forward, down, down_forward);
inline constexpr Levers f_df_d_df = sequence(forward, down_forward, down, down_forward);
inline constexpr Levers d_db_b = sequence(down, down_back, back);
inline constexpr Levers dash = sequence(forward, forward);
inline constexpr Levers back_step = sequence(back, back);

// Turns screen directions into the fighter's own, and back again.
constexpr Levers for_facing(Levers levers, bool facing_right) {
  const Levers differing = (levers ^ levers >> 1) & every_back;
  return facing_right ? levers : levers ^ (differing | differing << 1);
}

// By the direction bits of a key. Opposite directions cancel.
inline constexpr std::array<std::uint8_t, 16> cancelled{0, 1, 2,  3, 4,  5, 0, 1,
                                                        8, 0, 10, 2, 12, 4, 8, 0};

constexpr Levers of_key(Key held) { return cancelled[held >> key_shift & last_one]; }

using Table = std::array<Action, 16>;

constexpr Table table(Action otherwise, std::initializer_list<std::pair<Levers, Action>> entries) {
  Table actions{};
  actions.fill(otherwise);
  for (const auto& [direction, action] : entries) actions[direction] = action;
  return actions;
}

inline constexpr Table ground_moves = table(Action::stand, {{forward, Action::forward_walk},
                                                            {back, Action::stand_guard},
                                                            {down_back, Action::crouch_guard},
                                                            {down, Action::crouch},
                                                            {up_back, Action::back_jump},
                                                            {up, Action::jump},
                                                            {up_forward, Action::for_jump}});
// With button A. Button B gives the action after it.
inline constexpr Table ground_attacks = table(Action::stand_a, {{down_forward, Action::crouch_fa},
                                                                {down, Action::crouch_a},
                                                                {back, Action::throw_a},
                                                                {forward, Action::stand_fa}});
inline constexpr Table air_attacks =
    table(Action::air_a, {{down, Action::air_da}, {up, Action::air_ua}, {forward, Action::air_fa}});
}  // namespace lever

inline constexpr int history_frames = 30;

struct KeyHistory {
  static constexpr int long_ago = -history_frames - 1;

  // The frame on which each run was last held, latest first.
  std::array<int, 4> held_on{long_ago, long_ago, long_ago, long_ago};
  std::uint16_t runs = 0;   // Screen directions.
  std::uint8_t joined = 0;  // Bit n: no neutral frame lies between runs n and n + 1.
  Key previous = key::none;

  // Records this frame's key and returns the buttons newly pressed.
  constexpr Key push(Key held, int frame) {
    const Levers now = lever::of_key(held);
    const Levers before = lever::of_key(previous);
    if (now != lever::neutral) {
      if (now != before) {
        runs = static_cast<std::uint16_t>(runs << lever::bits | now);
        joined = (joined << 1 | (before != lever::neutral ? 1 : 0)) & 7;
        held_on = {frame, held_on[0], held_on[1], held_on[2]};
      }
      held_on[0] = frame;
    }
    const Key pressed = held & ~previous & key::buttons;
    previous = held;
    return pressed;
  }

  // Leaves what the keys from this frame on would have made alone. There must have been one.
  constexpr void forget_before(int frame) {
    int kept = 0;
    for (int& last_held : held_on) {
      kept += last_held >= frame ? 1 : 0;
      last_held = last_held >= frame ? last_held : long_ago;
    }
    runs &= (1U << kept * lever::bits) - 1;
    joined &= ((1U << kept) - 1) >> 1;
  }

  [[nodiscard]] constexpr bool reaches(int run, int frame) const {
    return frame - held_on[run] < history_frames;
  }
  bool operator==(const KeyHistory&) const = default;
};

// The ground special that button A would give now, or NEUTRAL if no motion is loaded.
constexpr Action loaded_special(const KeyHistory& history, bool facing_right, int frame) {
  if (!history.reaches(2, frame)) return Action::neutral;
  const Levers runs = lever::for_facing(history.runs, facing_right);
  switch (runs & lever::last_three) {
    case lever::d_df_f: return Action::stand_d_df_fa;
    case lever::f_d_df: return Action::stand_f_d_dfa;
    case lever::d_db_b: return Action::stand_d_db_ba;
    default: break;
  }
  const bool rolled =
      runs == lever::f_df_d_df && (history.joined & 4) != 0 && history.reaches(3, frame);
  return rolled ? Action::stand_f_d_dfa : Action::neutral;
}

inline constexpr int air_special_offset =
    index_of(Action::air_d_df_fa) - index_of(Action::stand_d_df_fa);

// The action that the keys ask for, once this frame's key has been pushed.
constexpr Action wanted_action(const KeyHistory& history, Key pressed, bool airborne,
                               bool facing_right, int frame) {
  const Levers now = lever::for_facing(lever::of_key(history.previous), facing_right);
  if (pressed != key::none) {
    const Action special = loaded_special(history, facing_right, frame);
    if (!airborne && (pressed & key::c) != 0) {
      return special == Action::stand_d_df_fa ? Action::stand_d_df_fc : Action::stand;
    }
    if ((pressed & (key::a | key::b)) != 0) {
      const int strength = (pressed & key::b) != 0 ? 1 : 0;
      if (special != Action::neutral)
        return special + (airborne ? air_special_offset : 0) + strength;
      return (airborne ? lever::air_attacks : lever::ground_attacks)[now] + strength;
    }
  }
  if (airborne) return now == lever::back ? Action::air_guard : Action::air;
  if (now != lever::neutral && history.reaches(1, frame)) {
    const Levers taps = lever::for_facing(history.runs, facing_right) & lever::last_two;
    if (taps == lever::dash) return Action::dash;
    if (taps == lever::back_step) return Action::back_step;
  }
  return lever::ground_moves[now];
}

}  // namespace icebreaker
