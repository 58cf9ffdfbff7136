// key_history.hpp, for every lane.

HWY_INLINE V for_facing(V levers, V facing_right) {
  const V differing =
      hn::AndNot(facing_right, (levers ^ hn::ShiftRight<1>(levers)) & lever::every_back);
  return levers ^ (differing | hn::ShiftLeft<1>(differing));
}

HWY_INLINE M reaches(const KeyLanes<V>& keys, int run, V frame) {
  return keys.held_on[run] > frame - history_frames;
}

// `now` is the key's lever.
HWY_INLINE void push_key(KeyLanes<V>& keys, V held, V now, V frame) {
  const M leaning = now != lever::neutral;
  const M new_run = leaning & (now != keys.lever);
  set_where(new_run, keys.runs, hn::ShiftLeft<lever::bits>(keys.runs) + now);
  set_where(new_run, keys.joined, ((keys.joined + keys.joined) & 7) + hn::Min(keys.lever, all(1)));
  set_where(new_run, keys.held_on[3], keys.held_on[2]);
  set_where(new_run, keys.held_on[2], keys.held_on[1]);
  set_where(new_run, keys.held_on[1], keys.held_on[0]);
  set_where(leaning, keys.held_on[0], frame);
  keys.previous = held;
  keys.lever = now;
}

HWY_INLINE V loaded_special(const KeyLanes<V>& keys, V runs, V frame) {
  const V motion = runs & lever::last_three;
  const M rolled = (runs == lever::f_df_d_df) & (keys.joined > 3) & reaches(keys, 3, frame);
  V special = hn::IfThenElseZero(motion == lever::d_df_f, all(Action::stand_d_df_fa));
  add_where((motion == lever::f_d_df) | rolled, special, Action::stand_f_d_dfa);
  add_where(motion == lever::d_db_b, special, Action::stand_d_db_ba);
  return hn::IfThenElseZero(reaches(keys, 2, frame), special);
}

// By the lever, when it has been tapped twice and when in the air.
constexpr lever::Table tapped_moves = [] {
  lever::Table moves = lever::ground_moves;
  moves[lever::forward] = Action::dash;
  moves[lever::back] = Action::back_step;
  return moves;
}();
constexpr lever::Table air_moves = lever::table(Action::air, {{lever::back, Action::air_guard}});

// wanted_action() when no button is pressed. `now` is the lever as the fighter has it.
HWY_INLINE V action_of_lever(const FighterLanes<V>& fighter, V now, V frame) {
  const V runs = fighter.keys.runs;
  const M twice = (((runs ^ hn::ShiftRight<lever::bits>(runs)) & lever::last_one) == 0) &
                  reaches(fighter.keys, 1, frame);
  return choose(fighter.stance == Stance::air, look_up(air_moves, now),
                choose(twice, look_up(tapped_moves, now), look_up(lever::ground_moves, now)));
}

// Pushes the key, and returns wanted_action().
HWY_INLINE V read_key(FighterLanes<V>& fighter, V held, V frame) {
  KeyLanes<V>& keys = fighter.keys;
  const V pressed = hn::AndNot(keys.previous, held);
  push_key(keys, held,
           look_up(lever::cancelled, hn::ShiftRight<lever::key_shift>(held) & lever::last_one),
           frame);
  const V now = for_facing(keys.lever, fighter.facing_right);
  const M airborne = fighter.stance == Stance::air;
  V wanted = action_of_lever(fighter, now, frame);

  const V special = loaded_special(keys, for_facing(keys.runs, fighter.facing_right), frame);
  V attack = special;
  add_where(airborne, attack, air_special_offset);
  set_where(
      special == Action::neutral, attack,
      choose(airborne, look_up(lever::air_attacks, now), look_up(lever::ground_attacks, now)));
  set_where((pressed & (key::a | key::b)) > 0, wanted,
            attack + hn::ShiftRight<1>(pressed & key::b));
  set_where(unless((pressed & key::c) > 0, airborne), wanted,
            choose(special == Action::stand_d_df_fa, Action::stand_d_df_fc, Action::stand));
  return wanted;
}
