// rollout.cpp and move_keys.hpp, for every lane.

// Calls visit(field of a, the same of b) for each field.
template <class A, class B, class Visit>
HWY_INLINE void for_each_field(A& a, const B& b, Visit visit) {
  visit(a.first, b.first);
  visit(a.middle, b.middle);
  visit(a.last, b.last);
  visit(a.button, b.button);
  visit(a.two_runs, b.two_runs);
  visit(a.level, b.level);
  visit(a.on_ground, b.on_ground);
  visit(a.in_air, b.in_air);
}

HWY_INLINE void update_command(Actor actor) {
  for_each_field(actor.rows.command, row_of<CommandRow>(actor, actor.self.move_action),
                 [](V& to, const V& from) HWY_ATTR { to = from; });
}

constexpr int farthest_range = Situation::range_limits.back() + 1;
constexpr auto range_at = [] {
  std::array<std::uint8_t, farthest_range + 1> ranges{};
  for (int distance = 0; distance <= farthest_range; ++distance) {
    for (const int limit : Situation::range_limits) ranges[distance] += distance > limit ? 1 : 0;
  }
  return ranges;
}();

// Situation::index() at the closest range.
HWY_INLINE V situation_of(const FighterLanes<V>& self, const FighterLanes<V>& foe) {
  using Foe = Situation::Foe;
  static_assert(static_cast<int>(Foe::airborne) == static_cast<int>(Stance::air) &&
                static_cast<int>(Foe::down) == static_cast<int>(Stance::down) &&
                Situation::ranges == 8);
  V index = choose(foe.stance > Stance::crouch, foe.stance, foe.control + Foe::busy);
  add_where(self.stance == Stance::air, index, Situation::foe_states);
  return hn::ShiftLeft<3>(index);
}

HWY_INLINE M is_due(const FighterLanes<V>& self) {
  return (self.move_frames == 0) &
         ((self.control | self.confirmed | (self.timer - (Pilot::lead_frames + 1))) < 0);
}

// What one side's choices read and write.
struct Chooser {
  FighterLanes<V>* self;
  CommandRow<V>* command;
  const CharacterRows* tables;
  const Character* character;
  const Strategy* strategy;
};

// Few lanes choose on any one frame, so each does it through the scalar Pilot. Both sides share the
// loop, since its end cannot be predicted.
HWY_INLINE void choose_moves(Actor p1, Actor p2, const std::array<Chooser, 2>& choosers, M running,
                             std::array<Pilot, 2>* pilots) {
  const auto due = [&](Actor actor) HWY_ATTR -> std::uint64_t {
    const Strategy& strategy = *choosers[static_cast<int>(actor.side)].strategy;
    return strategy.forced_key ? 0 : bits_of(running & is_due(actor.self));
  };
  std::uint64_t waiting = due(p1) | due(p2) << lane_count;
  const std::array situations{situation_of(p1.self, p2.self), situation_of(p2.self, p1.self)};
  const V distances = hn::Min(hn::Abs(centre(body(p1)) - centre(body(p2))), all(farthest_range));
  for (; waiting != 0; waiting &= waiting - 1) {
    const unsigned place = std::countr_zero(waiting);
    const unsigned lane = place % lane_count;
    const unsigned side = place / lane_count;
    const auto [self, command, tables, character, strategy] = choosers[side];
    Pilot& pilot = pilots[lane][side];
    pilot.choose(*strategy, *character,
                 lane_of(situations[side], lane) + range_at[lane_of(distances, lane)],
                 lane_of(self->energy, lane));
    const Move move = pilot.move;
    set_lane(self->move_action, lane, static_cast<std::int16_t>(move.action));
    set_lane(self->move_frames, lane, move.frames);
    for_each_field(*command, tables->rows_of<CommandRow>()[index_of(move.action)],
                   [lane](V& to, std::int16_t from) HWY_ATTR { set_lane(to, lane, from); });
  }
}

// The opposite of would_be_misread(), for these lanes.
HWY_INLINE M reads_as_meant(M who, const CommandRow<V>& command, V runs, V held) {
  const M new_run = (command.last != lever::neutral) & (command.last != held);
  const V after = choose(new_run, hn::ShiftLeft<lever::bits>(runs) + command.last, runs);
  const V before_button = hn::IfThenElseZero(command.button != key::none, after);
  const V motion = before_button & lever::last_three;
  return who & ((after & lever::last_two) != command.two_runs) & (motion != lever::d_df_f) &
         (motion != lever::f_d_df) & (motion != lever::d_db_b) &
         (before_button != lever::f_df_d_df);
}

struct KeyPresses {
  V direction;  // As the fighter has it.
  M completes;
};

HWY_INLINE KeyPresses next_key(Actor actor, V frame) {
  const FighterLanes<V>& self = actor.self;
  const KeyLanes<V>& keys = self.keys;
  const CommandRow<V>& command = actor.rows.command;
  const V runs = for_facing(keys.runs, self.facing_right);
  const V latest = runs & lever::last_one;
  const M released = keys.lever == lever::neutral;
  const M moving = self.move_frames > 0;
  const M able =
      moving & (command.level < level_limit(actor)) & ((keys.previous & command.button) == 0);

  const M one_key = command.first == lever::neutral;
  const M clear = reads_as_meant(one_key, command, runs, hn::IfThenZeroElse(released, latest));
  const V clearing = choose(able & (latest == resting_lever), lever::down_forward, resting_lever);

  const M motion = command.first != lever::neutral;
  const M has_two =
      motion & ((runs & lever::last_two) == command.two_runs) & reaches(keys, 1, frame);
  const M has_one = motion & (latest == command.first) & reaches(keys, 0, frame);
  const M between_taps = has_one & released & (command.middle == lever::neutral);

  const M completes = able & (clear | has_two | between_taps);
  V direction = choose(has_one | has_two, command.middle, command.first);
  direction = choose(unless(moving, one_key), direction, clearing);
  return {choose(completes, command.last, direction), completes};
}

// Plays the pilot's key, and returns the action that it asks for. A button is pressed only when it
// will be read as meant, so only the lever needs reading.
HWY_INLINE V press(Actor actor, const KeyPresses& presses, V frame) {
  FighterLanes<V>& self = actor.self;
  const CommandRow<V>& command = actor.rows.command;
  const auto [direction, completes] = presses;
  add_where(completes, self.move_frames, -1);
  const V on_screen = for_facing(direction, self.facing_right);
  V held = hn::ShiftLeft<lever::key_shift>(on_screen);
  add_where(completes, held, command.button);
  push_key(self.keys, held, on_screen, frame);
  return choose(completes & (command.button != key::none),
                choose(self.stance == Stance::air, command.in_air, command.on_ground),
                action_of_lever(self, direction, frame));
}

// Returns the actions that both sides' keys ask for.
HWY_INLINE PerSide<V> steer(Actor p1, Actor p2, const PerSide<Strategy>& strategies, V frame) {
  const PerSide<KeyPresses> presses{next_key(p1, frame), next_key(p2, frame)};
  const auto play = [&](Actor actor) HWY_ATTR __attribute__((always_inline)) {
    const std::optional<Key>& forced = strategies[actor.side].forced_key;
    return forced ? read_key(actor.self, all(*forced), frame)
                  : press(actor, presses[actor.side], frame);
  };
  return {play(p1), play(p2)};
}
