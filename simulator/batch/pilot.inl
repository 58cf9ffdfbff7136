// rollout.cpp and move_keys.hpp, for every lane.

HWY_INLINE V situation_of(Actor actor, Actor opponent) {
  using Foe = Situation::Foe;
  static_assert(static_cast<int>(Foe::airborne) == static_cast<int>(Stance::air) &&
                static_cast<int>(Foe::down) == static_cast<int>(Stance::down) &&
                Situation::ranges == 8);
  const FighterLanes<V>& foe = opponent.self;
  V index = choose(foe.stance > Stance::crouch, foe.stance, foe.control + Foe::busy);
  add_where(actor.self.stance == Stance::air, index, Situation::foe_states);
  index = hn::ShiftLeft<3>(index);
  const V distance = hn::Abs(centre(body(actor)) - centre(body(opponent)));
#pragma GCC unroll 8
  for (const int limit : Situation::range_limits) add_where(distance > limit, index, 1);
  return index;
}

// Few lanes choose on any one frame, so each does it through the scalar Pilot.
HWY_INLINE void choose_moves(Actor actor, Actor opponent, const Strategy& strategy, M running,
                             PerSide<Pilot>* pilots) {
  FighterLanes<V>& self = actor.self;
  const M due = running & (self.move_frames == 0) &
                ((self.control | self.confirmed | (self.timer - (Pilot::lead_frames + 1))) < 0);
  const Values situations = values_of(situation_of(actor, opponent));
  const Values energies = values_of(self.energy);
  V command = self.move_command;
  V level = self.move_level;
  V frames = self.move_frames;
  for (std::uint32_t waiting = bits_of(due); waiting != 0; waiting &= waiting - 1) {
    const int lane = std::countr_zero(waiting);
    Pilot& pilot = pilots[lane][actor.side];
    pilot.choose(strategy, actor.character, situations[lane], energies[lane]);
    const M here = hn::Iota(tag, 0) == lane;
    set_where(here, command, packed_command(pilot.move.action));
    set_where(here, level, actor.character[pilot.move.action].level);
    set_where(here, frames, pilot.move.frames);
  }
  self.move_command = command;
  self.move_level = level;
  self.move_frames = frames;
}

HWY_INLINE M would_be_misread(V last, V button, V runs, V held) {
  const M neutral = last == lever::neutral;
  const V after = choose(neutral | (last == held), runs, hn::ShiftLeft<lever::bits>(runs) | last);
  const V taps = after & lever::last_two;
  const V motion = after & lever::last_three;
  const M plain = button == key::none;
  return unless(plain & ((taps == lever::dash) | (taps == lever::back_step)), neutral) |
         unless((motion == lever::d_df_f) | (motion == lever::f_d_df) | (motion == lever::d_db_b) |
                    (after == lever::f_df_d_df),
                plain);
}

HWY_INLINE V next_key(Actor actor, V frame) {
  FighterLanes<V>& self = actor.self;
  const KeyLanes<V>& keys = self.keys;
  const V last = self.move_command & lever::last_one;
  const V middle = hn::ShiftRight<lever::bits>(self.move_command) & lever::last_one;
  const V first = hn::ShiftRight<2 * lever::bits>(self.move_command) & lever::last_one;
  const V button = hn::ShiftRight<command_button_shift>(self.move_command);
  const V runs = for_facing(keys.runs, self.facing_right);
  const V latest = runs & lever::last_one;
  const M released = keys.lever == lever::neutral;
  const M able = may_start(actor, self.move_level) & ((keys.previous & button) == 0);

  const M misread = would_be_misread(last, button, runs, hn::IfThenZeroElse(released, latest));
  const V clearing = choose(able & (latest == resting_lever), lever::down_forward, resting_lever);

  const M taps = middle == lever::neutral;
  const M has_two = ((runs & lever::last_two) ==
                     (hn::ShiftLeft<lever::bits>(first) | choose(taps, last, middle))) &
                    reaches(keys, 1, frame);
  const M has_one = (latest == first) & reaches(keys, 0, frame);
  const M loaded = has_two | (has_one & taps & released);

  const M one_key = first == lever::neutral;
  const M moving = self.move_frames > 0;
  const M completes = moving & able & (unless(one_key, misread) | unless(loaded, one_key));
  V direction = choose(one_key, clearing, choose(has_one | has_two, middle, first));
  direction = choose(completes, last, choose(moving, direction, resting_lever));
  add_where(completes, self.move_frames, -1);
  return hn::ShiftLeft<lever::key_shift>(for_facing(direction, self.facing_right)) |
         hn::IfThenElseZero(completes, button);
}

HWY_INLINE V steer(Actor actor, Actor opponent, const Strategy& strategy, M running,
                   PerSide<Pilot>* pilots, V frame) {
  if (strategy.forced_key) return all(*strategy.forced_key);
  choose_moves(actor, opponent, strategy, running, pilots);
  return next_key(actor, frame);
}
