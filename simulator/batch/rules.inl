// step.cpp, for every lane. Functions have the names of their scalar twins. A phase that most
// frames do not need is skipped unless some lane needs it.

// Rows that are read more often than they change.
struct Rows {
  // Its `left` is mirrored for the facing. `lands` holds only up to the physics, and the two about
  // cancelling only while a hit is confirmed.
  PoseRow<V> pose;
  V attack_left, attack_width, attack_top, attack_height;
  CommandRow<V> command;  // Of the pilot's move.
  BuildRow<V> build;      // Its `touchdown` is a short_index().
};

struct Actor {
  FighterLanes<V>& self;
  Rows& rows;
  const Source& tables;
  Side side;
};

// The games in one register.
struct Slice {
  Games<V> games;
  PerSide<Rows> rows;
  int slots_used;
  bool out_of_slots;
};

template <template <class> class Row>
HWY_INLINE Row<V> row_of(Actor actor, V action) {
  RowNumbers numbers;
  find_rows(action, numbers);
  return row_at<Row>(actor.tables, numbers);
}

HWY_INLINE V mirrored(Actor actor, V left, V width) {
  return actor.rows.build.sprite_width - left - width;
}

HWY_INLINE V left_for_facing(Actor actor, V left, V width) {
  return choose(actor.self.facing_right, left, mirrored(actor, left, width));
}

HWY_INLINE Rectangle<V> body(Actor actor) {
  const PoseRow<V>& pose = actor.rows.pose;
  const V left = actor.self.x + pose.left;
  return {left, left + pose.width, actor.self.y + pose.top, actor.self.y + pose.bottom};
}

HWY_INLINE V centre(const Rectangle<V>& box) { return half(box.left + box.right); }

// Negative where the boxes are apart. Signs combine more cheaply than masks do.
HWY_INLINE V overlap(const Rectangle<V>& a, const Rectangle<V>& b) {
  return (hn::SaturatedSub(b.right, a.left) | hn::SaturatedSub(a.right, b.left)) |
         (hn::SaturatedSub(b.bottom, a.top) | hn::SaturatedSub(a.bottom, b.top));
}

// Field by field, because GCC copies a struct of vectors eight bytes at a time.
HWY_INLINE void update_pose(Actor actor, const RowNumbers& action) {
  const PoseRow<V> row = row_at<PoseRow>(actor.tables, action);
  PoseRow<V>& pose = actor.rows.pose;
  pose.left = left_for_facing(actor, row.left, row.width);
  pose.width = row.width;
  pose.top = row.top;
  pose.bottom = row.bottom;
  pose.attack_timer = row.attack_timer;
  pose.lands = row.lands;
}

HWY_INLINE void update_pose(Actor actor) {
  RowNumbers numbers;
  find_rows(actor.self.action, numbers);
  update_pose(actor, numbers);
}

HWY_INLINE void update_cancels(Actor actor) {
  const PoseRow<V> row = row_of<PoseRow>(actor, actor.self.action);
  actor.rows.pose.cancel_timer = row.cancel_timer;
  actor.rows.pose.cancel_level = row.cancel_level;
}

// Fighter::may_start() holds for the levels below this.
HWY_INLINE V level_limit(Actor actor) {
  const FighterLanes<V>& self = actor.self;
  const PoseRow<V>& pose = actor.rows.pose;
  const V cancels = hn::AndNot(is_negative(pose.cancel_timer - self.timer), self.confirmed);
  return choose(self.control, INT16_MAX, choose(cancels, pose.cancel_level + 1, INT16_MIN));
}

// Returns the lanes whose action changed. The caller updates the pose.
HWY_INLINE M force_action(FighterLanes<V>& self, M who, const StartRow<V>& row) {
  const M changed = who & (row.action != self.action);
  set_where(who, self.action, row.action);
  set_where(changed, self.timer, row.frames);
  self.confirmed = hn::IfThenZeroElse(changed, self.confirmed);
  add_where(changed, self.energy, row.energy);
  set_where(who, self.stance, row.stance);
  set_where(who, self.control, row.control);
  set_where(who & (row.speed_x != 0), self.vx, signed_by(self.facing_right, row.speed_x));
  add_where(who, self.vy, row.speed_y);
  return changed;
}

HWY_INLINE void start_action(FighterLanes<V>& self, M who, const StartRow<V>& row) {
  set_where(force_action(self, who, row), self.attack_life, -1);
}

// Returns the lanes that start it.
HWY_INLINE M read_action(Actor actor, const RowNumbers& wanted) {
  FighterLanes<V>& self = actor.self;
  const StartRow<V> row = row_at<StartRow>(actor.tables, wanted);
  const V allowed = hn::SaturatedSub(row.level, level_limit(actor));
  const M starts = hn::AndNot(self.energy + row.energy, allowed) < 0;
  start_action(self, starts, row);
  return starts;
}

// By combo count. From the last entry up to a count of combo_bonus, the bonus stays 1.
constexpr std::array<std::uint8_t, 16> bonuses = [] {
  std::array<std::uint8_t, 16> table{};
  for (int count = first_bonus_hit; count < 16; ++count) table[count] = combo_bonus / count;
  return table;
}();

template <RuleSet rules>
HWY_NOINLINE void resolve_hit(Actor attacker, Actor victim, M who, V action, V frame,
                              bool is_projectile) {
  FighterLanes<V>& winner = attacker.self;
  FighterLanes<V>& loser = victim.self;
  const DamageRow<V> damage = row_of<DamageRow>(attacker, action);
  const ImpactRow<V> impact = row_of<ImpactRow>(attacker, action);
  const V push = signed_by(flag(~(centre(body(attacker)) > centre(body(victim)))), impact.x);
  add_where(who, winner.combo, 1);
  set_where(who, winner.last_hit_frame, frame);
  const V bonus = hn::IfThenZeroElse(winner.combo > combo_bonus,
                                     look_up(bonuses, hn::Min(winner.combo, all(15))));

  const M high = impact.type == AttackType::high;
  const M upright = ((loser.action == Action::stand_guard) | (loser.action == Action::air_guard)) &
                    (high | (impact.type == AttackType::middle));
  const M crouching =
      (loser.action == Action::crouch_guard) & (high | (impact.type == AttackType::low));
  const M recovering = (loser.action > Action::air_guard) & (loser.action < Action::stand_recov);
  const M guarded = who & (upright | crouching | recovering);
  const M grab = impact.type == AttackType::grab;
  const M thrown = unless(who & grab, guarded | (loser.stance == Stance::air));
  const M struck = unless(who, guarded | grab);

  V forced =
      choose(is(impact.knocks_down), Action::change_down, loser.stance + Action::stand_recov);
  set_where(grab, forced, Action::throw_suffer);
  set_where(upright, forced, Action::stand_guard_recov);
  set_where(crouching, forced, Action::crouch_guard_recov);
  set_where(recovering, forced, loser.action);
  set_where(struck, loser.vx, push);
  if constexpr (rules == RuleSet::v7_1) {
    const M cornered = struck & ((loser.x < left_corner + 1) |
                                 (loser.x > (is_projectile ? INT16_MAX : right_corner - 1)));
    set_where(cornered, loser.vx, 0);
    set_where(cornered, winner.vx, hn::Neg(push));
  }
  set_where(struck, loser.vy, impact.y);
  const M hurt = thrown | struck;
  const M touched = hurt | guarded;
  const StartRow<V> row = row_of<StartRow>(victim, forced);
  force_action(loser, touched, row);
  update_pose(victim);
  set_where(struck & is(impact.knocks_down), loser.timer, row.frames);
  set_where(guarded, loser.vx, half(push));
  set_where(guarded, loser.timer, damage.guard_stun);

  add_where(touched, loser.hp,
            hn::Neg(choose(guarded, damage.guard_damage, damage.hit_damage) + bonus));
  add_where(touched, loser.energy, damage.give_energy);
  add_where(touched, winner.energy, choose(guarded, damage.guard_energy, damage.hit_energy));
  if (any(thrown)) {
    force_action(winner, unless(thrown, winner.action == Action::throw_suffer),
                 row_of<StartRow>(attacker, all(Action::throw_hit)));
    update_pose(attacker);
  }
}

// Negative where the fighter is down, and so cannot be hit.
HWY_INLINE V exposure(Actor actor) { return all(Stance::air) - actor.self.stance; }

HWY_INLINE V aged(V life, M connected) { return choose(connected, -1, hn::Max(life - 1, all(-1))); }

template <RuleSet rules>
HWY_INLINE void advance_projectiles(Slice& slice, Actor p1, Actor p2, V frame) {
  for (int i = 0; i < slice.slots_used; ++i) {
    ProjectileLanes<V>& slot = slice.games.projectiles[i];
    const V reach = choose(slot.by_p2, overlap(slot.box, body(p1)) | exposure(p1),
                           overlap(slot.box, body(p2)) | exposure(p2));
    const M connected = (reach | slot.life) > -1;
    if (any(connected)) [[unlikely]] {
      const M on_p1 = connected & is(slot.by_p2);
      const M on_p2 = unless(connected, on_p1);
      if (any(on_p2)) resolve_hit<rules>(p1, p2, on_p2, slot.action, frame, true);
      if (any(on_p1)) resolve_hit<rules>(p2, p1, on_p1, slot.action, frame, true);
    }
    slot.box.left += slot.vx;
    slot.box.right += slot.vx;
    slot.box.top += slot.vy;
    slot.box.bottom += slot.vy;
    slot.life = aged(slot.life, connected);
  }
  if (!any(slice.games.projectiles[slice.slots_used - 1].life > -1)) --slice.slots_used;
}

HWY_INLINE M connects(Actor attacker, Actor victim) {
  const FighterLanes<V>& self = attacker.self;
  const Rectangle<V> box{self.attack_left, self.attack_left + attacker.rows.attack_width,
                         self.attack_top, self.attack_top + attacker.rows.attack_height};
  return (overlap(box, body(victim)) | (exposure(victim) | self.attack_life)) > -1;
}

template <RuleSet rules>
HWY_INLINE PerSide<M> try_melees(Actor p1, Actor p2, V frame) {
  PerSide<M> connected{connects(p1, p2), connects(p2, p1)};
  if (!any(connected.p1 | connected.p2)) [[likely]]
    return connected;
  if (any(connected.p1)) {
    resolve_hit<rules>(p1, p2, connected.p1, p1.self.attack_action, frame, false);
    connected.p2 = connects(p2, p1);  // A throw changes the thrower's body.
  }
  if (any(connected.p2))
    resolve_hit<rules>(p2, p1, connected.p2, p2.self.attack_action, frame, false);
  set_where(connected.p1, p1.self.confirmed, -1);
  set_where(connected.p2, p2.self.confirmed, -1);
  update_cancels(p1);
  update_cancels(p2);
  return connected;
}

HWY_INLINE void age_melee(Actor actor, M connected, V frame) {
  FighterLanes<V>& self = actor.self;
  self.combo = hn::IfThenZeroElse(frame - self.last_hit_frame > combo_window, self.combo);
  self.attack_left =
      self.x + left_for_facing(actor, actor.rows.attack_left, actor.rows.attack_width);
  self.attack_top = self.y + actor.rows.attack_top;
  self.attack_life = aged(self.attack_life, connected);
}

HWY_INLINE void drop_own_combo(FighterLanes<V>& self) {
  self.combo = hn::IfThenZeroElse((self.stance == Stance::down) | (self.timer < 1), self.combo);
}

// `automatic` is a short_index().
HWY_INLINE void start_automatic(Actor actor, M who, V automatic) {
  start_action(actor.self, who, automatic_row<StartRow>(actor.tables, automatic));
  const PoseRow<V> row = automatic_row<PoseRow>(actor.tables, automatic);
  PoseRow<V>& pose = actor.rows.pose;
  set_where(who, pose.left, left_for_facing(actor, row.left, row.width));
  set_where(who, pose.width, row.width);
  set_where(who, pose.top, row.top);
  set_where(who, pose.bottom, row.bottom);
  set_where(who, pose.attack_timer, row.attack_timer);
}

// Returns the lanes that are on the ground.
template <RuleSet rules>
HWY_INLINE M apply_physics(Actor actor) {
  FighterLanes<V>& self = actor.self;
  const PoseRow<V>& pose = actor.rows.pose;
  self.x = self.x + self.vx;
  self.y = self.y + self.vy;
  self.energy = hn::Min(self.energy, all(max_energy));
  const M grounded = self.y + pose.bottom > floor_y - 1;
  const V falling = choose(self.y + pose.top > 0, self.vy + 1, 1);
  add_where(grounded, self.vx, hn::Max(hn::Min(hn::Neg(self.vx), all(1)), all(-1)));
  M landed = grounded & is(pose.lands);
  const M from_the_air = grounded & (self.stance == Stance::air);
  if constexpr (rules == RuleSet::v7_1) landed = landed | from_the_air;
  if (any(landed)) [[unlikely]] {
    const V landing = all(short_index(Action::landing));
    start_automatic(actor, landed,
                    rules == RuleSet::v7_1
                        ? choose(from_the_air, actor.rows.build.touchdown, landing)
                        : landing);
  }
  self.vy = hn::IfThenZeroElse(grounded, falling);
  set_where(grounded, self.y, all(floor_y) - pose.bottom);
  return grounded;
}

// As a short_index().
HWY_INLINE V following_action(const FighterLanes<V>& self, M grounded) {
  V next = choose(self.stance == Stance::crouch, short_index(Action::crouch),
                  short_index(Action::stand));
  next = choose(unless(grounded, self.stance == Stance::air), next, short_index(Action::air));
  set_where(self.action == Action::change_down, next, short_index(Action::down));
  set_where(self.action == Action::down, next, short_index(Action::rise));
  return next;
}

HWY_INLINE void copy_where(M mask, ProjectileLanes<V>& to, const ProjectileLanes<V>& from) {
  set_where(mask, to.box.left, from.box.left);
  set_where(mask, to.box.right, from.box.right);
  set_where(mask, to.box.top, from.box.top);
  set_where(mask, to.box.bottom, from.box.bottom);
  set_where(mask, to.vx, from.vx);
  set_where(mask, to.vy, from.vy);
  set_where(mask, to.life, from.life);
  set_where(mask, to.action, from.action);
  set_where(mask, to.by_p2, from.by_p2);
  set_where(mask, to.flies_left, from.flies_left);
}

// The newest goes last. Closing each lane's first gap on the way keeps the slots few.
HWY_INLINE void add_projectile(Slice& slice, M who, const ProjectileLanes<V>& projectile) {
  auto& slots = slice.games.projectiles;
  V end = all(0);  // One past the lane's last projectile.
  M closing = end > 0;
  for (int i = 0; i < slice.slots_used; ++i) {
    closing = closing | (slots[i].life < 0);
    if (i + 1 < slice.slots_used) {
      copy_where(closing, slots[i], slots[i + 1]);
    } else {
      set_where(closing, slots[i].life, -1);
    }
    set_where(slots[i].life > -1, end, i + 1);
  }
  if (any(who & (end == slice.slots_used))) {
    if (slice.slots_used == projectile_slots) {
      slice.out_of_slots = true;
      return;
    }
    slots[slice.slots_used] = projectile;
    slots[slice.slots_used++].life = all(-1);
  }
  for (int i = 0; i < slice.slots_used; ++i) copy_where(who & (end == i), slots[i], projectile);
}

HWY_INLINE AttackRow<V> update_attack_box(Actor actor) {
  const AttackRow<V> row = row_of<AttackRow>(actor, actor.self.attack_action);
  actor.rows.attack_left = row.left;
  actor.rows.attack_width = row.width;
  actor.rows.attack_top = row.top;
  actor.rows.attack_height = row.height;
  return row;
}

// Returns the lanes in which it is a projectile, and so is still to be added.
HWY_INLINE M launch_attack(Actor actor) {
  FighterLanes<V>& self = actor.self;
  const M who = self.timer == actor.rows.pose.attack_timer;
  if (!any(who)) return who;
  set_where(who, self.attack_action, self.action);
  const AttackRow<V> row = update_attack_box(actor);
  set_where(who, self.attack_left, self.x + left_for_facing(actor, row.left, row.width));
  set_where(who, self.attack_top, self.y + row.top);
  set_where(who, self.attack_life, row.melee_life);
  return who & (row.melee_life < 0);
}

HWY_NOINLINE void launch_projectile(Actor actor, M who, Slice& slice) {
  if (!any(who)) return;
  const FighterLanes<V>& self = actor.self;
  const AttackRow<V> row = row_of<AttackRow>(actor, self.action);
  add_projectile(slice, who,
                 {{self.attack_left, self.attack_left + row.width, self.attack_top,
                   self.attack_top + row.height},
                  signed_by(self.facing_right, row.speed_x),
                  row.speed_y,
                  row.active,
                  self.action,
                  all(actor.side == Side::p2 ? -1 : 0),
                  hn::Not(self.facing_right)});
}

// A body's left edge and width. The last rules of a frame each wait for the one before, so they
// keep these in registers and set x only at the end.
struct Extent {
  V left, width;
};

HWY_INLINE V centre(Extent body) { return half(body.left + body.left + body.width); }

HWY_INLINE Extent face(Actor actor, V opponents_centre) {
  FighterLanes<V>& self = actor.self;
  PoseRow<V>& pose = actor.rows.pose;
  const V facing_right = self.facing_right;
  const V left = pose.left;
  const V turned_left = mirrored(actor, left, pose.width);
  const V shift = turned_left - left - signed_by(facing_right, actor.rows.build.turning_shift);
  const Extent before{self.x + left, pose.width};
  const V turns = (is_negative(centre(before) - opponents_centre) ^ facing_right) & self.control;
  self.facing_right = facing_right ^ turns;
  pose.left = choose(turns, turned_left, left);
  return {before.left + (turns & shift), before.width};
}

HWY_INLINE void run_down_timer(Actor actor, M grounded) {
  FighterLanes<V>& self = actor.self;
  self.timer = self.timer - 1;
  if (const M expired = self.timer < 1; any(expired))
    start_automatic(actor, expired, following_action(self, grounded));
}

// move_fighter() for both, a stage at a time, so that the processor always has two chains of work.
template <RuleSet rules>
HWY_INLINE PerSide<Extent> move_fighters(Slice& slice, Actor p1, Actor p2) {
  const V unmoved_p2 = centre(body(p2));
  const PerSide<M> grounded{apply_physics<rules>(p1), apply_physics<rules>(p2)};
  run_down_timer(p1, grounded.p1);
  run_down_timer(p2, grounded.p2);
  const PerSide<M> flies{launch_attack(p1), launch_attack(p2)};
  if (any(flies.p1 | flies.p2)) [[unlikely]] {
    launch_projectile(p1, flies.p1, slice);
    launch_projectile(p2, flies.p2, slice);
  }
  const Extent first = face(p1, unmoved_p2);
  return {first, face(p2, centre(first))};
}

HWY_INLINE void separate_bodies(Actor first, Actor second, Extent& one, Extent& two) {
  const FighterLanes<V>& p1 = first.self;
  const FighterLanes<V>& p2 = second.self;
  const Rectangle<V> a = body(first);
  const Rectangle<V> b = body(second);
  const V heights = (b.bottom - a.top) | (a.bottom - b.top);
  const auto are_apart = [&]() HWY_ATTR __attribute__((always_inline)) {
    const V gap = two.left - one.left;
    return is_negative(((gap + two.width) | heights) | (one.width - gap));
  };
  const V p1_faster = is_negative(hn::Abs(p2.vx) - hn::Abs(p1.vx));
  const V p2_faster = is_negative(hn::Abs(p1.vx) - hn::Abs(p2.vx));
  const V apart = are_apart();
  one.left += hn::AndNot(apart, hn::AndNot(p1_faster, p2.vx - (p2_faster & p1.vx)));
  two.left += hn::AndNot(apart, hn::AndNot(p2_faster, p1.vx - (p1_faster & p2.vx)));

  // The flag is -1 when P1 faces right, which breaks a tie of the centres.
  const V p1_goes_left = is_negative(centre(one) + p1.facing_right - centre(two));
  const V shift = hn::AndNot(are_apart(), choose(p1_goes_left, -separation_step, separation_step));
  one.left += shift;
  two.left -= shift;
}

HWY_INLINE void keep_on_stage(Actor actor, Extent body) {
  FighterLanes<V>& self = actor.self;
  const V furthest = all(stage_width) - body.width;
  const V left = choose(body.left > furthest, furthest, hn::Max(body.left, all(0)));
  self.x = left - actor.rows.pose.left;
  set_where(unless(self.action == Action::down, left == body.left), self.vx,
            hn::Neg(half(self.vx)));
}

// Returns the lanes in which each fighter could start its action.
template <RuleSet rules>
HWY_INLINE PerSide<M> step_with_actions(Slice& slice, Actor p1, Actor p2, V p1_action,
                                        V p2_action) {
  const V frame = slice.games.frame;
  slice.games.frame = frame + 1;

  // A row's number takes long to reach the loads, so each is found well before it is used.
  PerSide<RowNumbers> rows;
  find_rows(p1_action, rows.p1);
  find_rows(p2_action, rows.p2);
  const M p1_starts = read_action(p1, rows.p1);
  find_rows(p1.self.action, rows.p1);
  const M p2_starts = read_action(p2, rows.p2);
  find_rows(p2.self.action, rows.p2);
  update_pose(p1, rows.p1);
  update_pose(p2, rows.p2);

  if (slice.slots_used > 0) advance_projectiles<rules>(slice, p1, p2, frame);
  const auto [p1_connected, p2_connected] = try_melees<rules>(p1, p2, frame);
  if constexpr (rules == RuleSet::v7_1) {
    drop_own_combo(p1.self);
    drop_own_combo(p2.self);
  }
  age_melee(p1, p1_connected, frame);
  age_melee(p2, p2_connected, frame);

  PerSide<Extent> bodies = move_fighters<rules>(slice, p1, p2);

  separate_bodies(p1, p2, bodies.p1, bodies.p2);
  keep_on_stage(p1, bodies.p1);
  keep_on_stage(p2, bodies.p2);
  return {p1_starts, p2_starts};
}

HWY_INLINE M is_too_large(const Games<V>& games) {
  const auto magnitude = [](const FighterLanes<V>& fighter) HWY_ATTR {
    return hn::Max(hn::Max(hn::Abs(fighter.hp), hn::Abs(fighter.energy)), hn::Abs(fighter.y));
  };
  return hn::Max(magnitude(games.fighters.p1), magnitude(games.fighters.p2)) > safe_magnitude;
}

// Also reads the rows that a step expects to find, which are all but the pose.
HWY_INLINE Actor actor_of(Slice& slice, const Source& tables, Side side) {
  const Actor actor{slice.games.fighters[side], slice.rows[side], tables, side};
  const BuildRow<V> build = build_row(tables);
  actor.rows.build.sprite_width = build.sprite_width;
  actor.rows.build.turning_shift = build.turning_shift;
  actor.rows.build.touchdown = build.touchdown;
  actor.rows.build.holding_level = build.holding_level;
  update_cancels(actor);
  update_attack_box(actor);
  return actor;
}
