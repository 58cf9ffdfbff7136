// key_history.hpp, for every lane.

HWY_INLINE V for_facing(V levers, V facing_right) {
  const V differing =
      hn::AndNot(facing_right, (levers ^ hn::ShiftRight<1>(levers)) & lever::every_back);
  return levers ^ (differing | hn::ShiftLeft<1>(differing));
}

HWY_INLINE M reaches(const KeyLanes<V>& keys, int run, V frame) {
  return keys.held_on[run] > frame - history_frames;
}

HWY_INLINE V push_key(KeyLanes<V>& keys, V held, V frame) {
  const V now = look_up(lever::cancelled, hn::ShiftRight<lever::key_shift>(held) & lever::last_one);
  const M leaning = now != lever::neutral;
  const M new_run = unless(leaning, now == keys.lever);
  set_where(new_run, keys.runs, hn::ShiftLeft<lever::bits>(keys.runs) | now);
  set_where(new_run, keys.joined,
            (hn::ShiftLeft<1>(keys.joined) | hn::Min(keys.lever, all(1))) & 7);
  set_where(new_run, keys.held_on[3], keys.held_on[2]);
  set_where(new_run, keys.held_on[2], keys.held_on[1]);
  set_where(new_run, keys.held_on[1], keys.held_on[0]);
  set_where(leaning, keys.held_on[0], frame);
  const V pressed = hn::AndNot(keys.previous, held);
  keys.previous = held;
  keys.lever = now;
  return pressed;
}

HWY_INLINE V loaded_special(const KeyLanes<V>& keys, V runs, V frame) {
  const V motion = runs & lever::last_three;
  const M rolled = (runs == lever::f_df_d_df) & (keys.joined > 3) & reaches(keys, 3, frame);
  V special = hn::IfThenElseZero(motion == lever::d_df_f, all(Action::stand_d_df_fa));
  add_where((motion == lever::f_d_df) | rolled, special, Action::stand_f_d_dfa);
  add_where(motion == lever::d_db_b, special, Action::stand_d_db_ba);
  return hn::IfThenElseZero(reaches(keys, 2, frame), special);
}

HWY_INLINE V wanted_action(const FighterLanes<V>& fighter, V pressed, V frame) {
  const KeyLanes<V>& keys = fighter.keys;
  const V runs = for_facing(keys.runs, fighter.facing_right);
  const M leaning = keys.lever != lever::neutral;
  const V now = hn::IfThenElseZero(leaning, runs & lever::last_one);
  const M airborne = fighter.stance == Stance::air;

  const V taps = hn::IfThenElseZero(leaning & reaches(keys, 1, frame), runs & lever::last_two);
  V wanted = look_up(lever::ground_moves, now);
  set_where(taps == lever::dash, wanted, Action::dash);
  set_where(taps == lever::back_step, wanted, Action::back_step);
  set_where(airborne, wanted, choose(now == lever::back, Action::air_guard, Action::air));

  const V special = loaded_special(keys, runs, frame);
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
