// step.cpp, for every lane. Functions have the names of their scalar twins.

// Rows that are read more often than they change.
struct Rows {
  // Its `left` is mirrored for the facing. `lands` holds only up to the physics, and the two about
  // cancelling only while a hit is confirmed.
  PoseRow<V> pose;
  V attack_left, attack_width, attack_top, attack_height;
  CommandRow<V> command;  // Of the pilot's move.
  // These are the same in every lane. Loading a vector is cheaper than spreading a number.
  StartRow<V> landing, touchdown;
  V landing_bottom, touchdown_bottom, sprite_width, turning_shift;
};

struct Actor {
  FighterLanes<V>& self;
  Rows& rows;
  const CharacterTables& tables;
  const Character& character;
  Side side;
};

// The games in one register.
struct Slice {
  Games<V> games;
  PerSide<Rows> rows;
  int slots_used;
  bool out_of_slots;
};

HWY_INLINE V mirrored(Actor actor, V left, V width) {
  return actor.rows.sprite_width - left - width;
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
HWY_INLINE void update_pose(Actor actor) {
  const PoseRow<V> row = look_up(actor.tables.pose, actor.self.action);
  PoseRow<V>& pose = actor.rows.pose;
  pose.left = left_for_facing(actor, row.left, row.width);
  pose.width = row.width;
  pose.top = row.top;
  pose.bottom = row.bottom;
  pose.attack_timer = row.attack_timer;
  pose.lands = row.lands;
}

HWY_INLINE void update_cancels(Actor actor) {
  const PoseRow<V> row = look_up(actor.tables.pose, actor.self.action);
  actor.rows.pose.cancel_timer = row.cancel_timer;
  actor.rows.pose.cancel_level = row.cancel_level;
}

HWY_INLINE void update_pose_where(M who, Actor actor, V automatic) {
  const PoseRow<V> row = look_up(actor.tables.automatic_pose, automatic);
  PoseRow<V>& pose = actor.rows.pose;
  set_where(who, pose.left, left_for_facing(actor, row.left, row.width));
  set_where(who, pose.width, row.width);
  set_where(who, pose.top, row.top);
  set_where(who, pose.bottom, row.bottom);
  set_where(who, pose.attack_timer, row.attack_timer);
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

HWY_INLINE StartRow<V> same_row(Actor actor, Action action) {
  const StartRow<std::int16_t>& row = actor.tables.start.by_row[index_of(action)];
  return {all(row.frames), all(row.energy),  all(row.speed_x), all(row.speed_y),
          all(row.stance), all(row.control), all(row.level),   all(action)};
}

HWY_INLINE void read_action(Actor actor, V wanted) {
  FighterLanes<V>& self = actor.self;
  const StartRow<V> row = look_up(actor.tables.start, wanted);
  const V allowed = hn::SaturatedSub(row.level, level_limit(actor));
  start_action(self, hn::AndNot(self.energy + row.energy, allowed) < 0, row);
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
  const DamageRow<V> damage = look_up(attacker.tables.damage, action);
  const ImpactRow<V> impact = look_up(attacker.tables.impact, action);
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
  const StartRow<V> row = look_up(victim.tables.start, forced);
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
                 same_row(attacker, Action::throw_hit));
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

struct Footing {
  M grounded, landed;
  V landing;  // The action that they start, as an index into the short tables.
};

// The caller updates the pose of those who landed.
template <RuleSet rules>
HWY_INLINE Footing apply_physics(Actor actor) {
  FighterLanes<V>& self = actor.self;
  const PoseRow<V>& pose = actor.rows.pose;
  self.x = self.x + self.vx;
  self.y = self.y + self.vy;
  self.energy = hn::Min(self.energy, all(max_energy));
  const M grounded = self.y + pose.bottom > floor_y - 1;
  const V falling = choose(self.y + pose.top > 0, self.vy + 1, 1);
  add_where(grounded, self.vx, hn::Max(hn::Min(hn::Neg(self.vx), all(1)), all(-1)));
  Footing footing{grounded, grounded & is(pose.lands), all(short_index(Action::landing))};
  V bottom = choose(footing.landed, actor.rows.landing_bottom, pose.bottom);
  if constexpr (rules == RuleSet::v7_1) {
    const Action touchdown = touchdown_action(actor.character);
    const M from_the_air = grounded & (self.stance == Stance::air);
    start_action(self, unless(footing.landed, from_the_air), actor.rows.landing);
    start_action(self, from_the_air, actor.rows.touchdown);
    set_where(from_the_air, bottom, actor.rows.touchdown_bottom);
    set_where(
        from_the_air, footing.landing,
        touchdown == Action::stand ? short_index(Action::stand) : short_index(Action::landing));
    footing.landed = footing.landed | from_the_air;
  } else {
    start_action(self, footing.landed, actor.rows.landing);
  }
  self.vy = hn::IfThenZeroElse(grounded, falling);
  set_where(grounded, self.y, all(floor_y) - bottom);
  return footing;
}

// As an index into the short tables.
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
  const AttackRow<V> row = look_up(actor.tables.attack, actor.self.attack_action);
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
  const AttackRow<V> row = look_up(actor.tables.attack, self.action);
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

HWY_INLINE void face(Actor actor, V opponents_centre) {
  FighterLanes<V>& self = actor.self;
  PoseRow<V>& pose = actor.rows.pose;
  const V turns =
      (is_negative(centre(body(actor)) - opponents_centre) ^ self.facing_right) & self.control;
  self.x = self.x - (turns & signed_by(self.facing_right, actor.rows.turning_shift));
  self.facing_right = self.facing_right ^ turns;
  set_where(turns, pose.left, mirrored(actor, pose.left, pose.width));
}

HWY_INLINE void run_down_timer(Actor actor, const Footing& footing, V following) {
  FighterLanes<V>& self = actor.self;
  self.timer = self.timer - 1;
  const M expired = self.timer < 1;
  start_action(self, expired, look_up(actor.tables.automatic_start, following));
  update_pose_where(expired | footing.landed, actor, choose(expired, following, footing.landing));
}

// move_fighter() for both, a stage at a time, so that the processor always has two chains of work.
template <RuleSet rules>
HWY_INLINE void move_fighters(Slice& slice, Actor p1, Actor p2) {
  const V unmoved_p2 = centre(body(p2));
  const PerSide<Footing> footings{apply_physics<rules>(p1), apply_physics<rules>(p2)};
  const PerSide<V> following{following_action(p1.self, footings.p1.grounded),
                             following_action(p2.self, footings.p2.grounded)};
  run_down_timer(p1, footings.p1, following.p1);
  run_down_timer(p2, footings.p2, following.p2);
  const PerSide<M> flies{launch_attack(p1), launch_attack(p2)};
  if (any(flies.p1 | flies.p2)) [[unlikely]] {
    launch_projectile(p1, flies.p1, slice);
    launch_projectile(p2, flies.p2, slice);
  }
  face(p1, unmoved_p2);
  face(p2, centre(body(p1)));
}

HWY_INLINE void separate_bodies(Actor first, Actor second) {
  FighterLanes<V>& p1 = first.self;
  FighterLanes<V>& p2 = second.self;
  const V apart = is_negative(overlap(body(first), body(second)));
  const V p1_faster = is_negative(hn::Abs(p2.vx) - hn::Abs(p1.vx));
  const V p2_faster = is_negative(hn::Abs(p1.vx) - hn::Abs(p2.vx));
  p1.x += hn::AndNot(apart | p1_faster, p2.vx - (p2_faster & p1.vx));
  p2.x += hn::AndNot(apart | p2_faster, p1.vx - (p1_faster & p2.vx));

  const V freed = is_negative(overlap(body(first), body(second)));
  // The flag is -1 when P1 faces right, which breaks a tie of the centres.
  const V p1_goes_left = is_negative(centre(body(first)) + p1.facing_right - centre(body(second)));
  const V shift = hn::AndNot(freed, choose(p1_goes_left, -separation_step, separation_step));
  p1.x = p1.x + shift;
  p2.x = p2.x - shift;
}

HWY_INLINE void keep_on_stage(Actor actor) {
  FighterLanes<V>& self = actor.self;
  const Rectangle<V> box = body(actor);
  const V room = all(stage_width) - box.right;
  const V shift = choose(is_negative(room), room, hn::Max(hn::Neg(box.left), all(0)));
  self.x = self.x + shift;
  set_where((self.action == Action::down) & (shift != 0), self.vx, hn::Neg(half(self.vx)));
}

template <RuleSet rules>
HWY_INLINE void step_with_actions(Slice& slice, Actor p1, Actor p2, V p1_action, V p2_action) {
  const V frame = slice.games.frame;
  slice.games.frame = frame + 1;

  read_action(p1, p1_action);
  read_action(p2, p2_action);
  update_pose(p1);
  update_pose(p2);

  if (slice.slots_used > 0) advance_projectiles<rules>(slice, p1, p2, frame);
  const auto [p1_connected, p2_connected] = try_melees<rules>(p1, p2, frame);
  if constexpr (rules == RuleSet::v7_1) {
    drop_own_combo(p1.self);
    drop_own_combo(p2.self);
  }
  age_melee(p1, p1_connected, frame);
  age_melee(p2, p2_connected, frame);

  move_fighters<rules>(slice, p1, p2);

  separate_bodies(p1, p2);
  keep_on_stage(p1);
  keep_on_stage(p2);
}
