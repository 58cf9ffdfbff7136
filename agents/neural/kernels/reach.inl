// Reach::frames_to_hit, with a lane for each attack. Functions have the names of their scalar
// twins.

struct Boxes {
  V left, right, top, bottom;
};

struct Drifts {
  V x, y;
  M landed;
};

HWY_INLINE Boxes all(const Box& box) {
  return {all(box.left), all(box.right), all(box.top), all(box.bottom)};
}

HWY_INLINE V clamped(V value, int low, int high) {
  return hn::Max(all(low), hn::Min(value, all(high)));
}

HWY_INLINE Boxes moved(const Boxes& box, V x, V y) {
  return {box.left + x, box.right + x, box.top + y, box.bottom + y};
}

HWY_INLINE M overlap(const Boxes& a, const Boxes& b) {
  return ((b.right - a.left) | (a.right - b.left) | (b.bottom - a.top) | (a.bottom - b.top)) > -1;
}

HWY_INLINE V triangle(V count) { return hn::ShiftRight<1>(count * (count - 1)); }

HWY_INLINE Drifts drift(V vx, V vy, int height, V frames) {
  static_assert(friction == 1 && gravity == 1);
  vx = clamped(vx, -fastest_drift, fastest_drift);
  vy = clamped(vy, -fastest_drift, fastest_drift);
  const M slides = (all(height) < 1) & (vy > -1);
  const V sliding = hn::Min(frames, hn::Abs(vx));
  const V distance = sliding * hn::Abs(vx) - triangle(sliding);
  const V fall = vy * frames + triangle(frames);
  return {choose(slides, choose(vx < 0, hn::Neg(distance), distance), vx * frames),
          hn::IfThenZeroElse(slides, hn::Min(fall, all(height))), slides | (fall > height - 1)};
}

HWY_INLINE Boxes target_after(const AttackScene& scene, V frames) {
  const Box& target = scene.target;
  const Drifts way = drift(all(scene.foe.vx), all(scene.foe.vy), floor_y - target.bottom, frames);
  return moved(all(target), clamped(way.x, -target.left, stage_width - target.right), way.y);
}

HWY_INLINE V frames_to_arrive(const AttackScene& scene, const Boxes& box, V vx, V vy, V delay,
                              V lifetime) {
  const Boxes waiting = target_after(scene, delay);
  const V gap = choose(vx < 0, box.left - waiting.right, waiting.left - box.right);
  const V speed = hn::Max(hn::Abs(vx), all(1));
  V flight = hn::ConvertTo(tag, hn::ConvertTo(floats, gap) / hn::ConvertTo(floats, speed));
  add_where(flight * speed < gap, flight, 1);
  flight = hn::IfThenZeroElse(vx == 0, clamped(flight, 0, farthest_frames + 1));
  const Boxes target = target_after(scene, delay + flight);
  const M arrives = overlap(moved(box, vx * flight, vy * flight),
                            {waiting.left, waiting.right, target.top, target.bottom});
  return choose(unless(arrives, flight > lifetime), delay + flight, AttackTable::never);
}

HWY_INLINE M strikes(const AttackScene& scene, const Boxes& box, const Drifts& way, V frames) {
  const Boxes target = target_after(scene, frames);
  const V pushing = scene.self.facing_right
                        ? hn::Min(way.x, hn::Max(all(0), target.left - scene.body.right))
                        : hn::Max(way.x, hn::Min(all(0), target.right - scene.body.left));
  const V x = choose(way.landed & (target.bottom > floor_y - 1), pushing, way.x);
  return overlap(moved(box, x, way.y), target);
}

HWY_INLINE V frames_to_hit(const AttackTable& table, int first, const AttackScene& scene) {
  const auto column = [first](const AttackTable::Column& values)
                          HWY_ATTR { return hn::Load(tag, &values[first]); };
  const Fighter& self = scene.self;
  const auto forwards = [&](V speed)
                            HWY_ATTR { return self.facing_right ? speed : hn::Neg(speed); };
  V result = all(AttackTable::never);
  M open = unless(is(column(self.stance == Stance::air ? table.from_air : table.from_ground)),
                  column(table.cost) > self.energy);
  if (!any(open)) return result;

  const V left = self.facing_right ? column(table.left) + self.x
                                   : all(self.x + scene.sprite_width) - column(table.right);
  const Boxes box{left, left + column(table.right) - column(table.left), column(table.top) + self.y,
                  column(table.bottom) + self.y};
  const V vx = choose(column(table.speed_x) == 0, self.vx, forwards(column(table.speed_x)));
  const V vy = column(table.speed_y) + self.vy;
  const M floor_ends_it = is(column(table.floor_ends_it[static_cast<int>(scene.rules)]));
  for (const AttackTable::Column& probe : table.probes) {
    const V frames = column(probe);
    const Drifts way = drift(vx, vy, floor_y - scene.body.bottom, frames);
    open = unless(open, way.landed & floor_ends_it);
    if (const M flies = open & is(column(table.flies)); any(flies)) {
      set_where(flies, result,
                frames_to_arrive(scene, moved(box, way.x, way.y), forwards(column(table.flight_x)),
                                 column(table.flight_y), frames, column(table.lifetime)));
      open = unless(open, flies);
    }
    const M hits = open & strikes(scene, box, way, frames);
    set_where(hits, result, frames);
    open = unless(open, hits);
  }
  return result;
}

void reach(const AttackTable& attacks, const AttackScene& scene, AttackTable::Column& frames) {
  for (int first = 0; first < std::ssize(frames); first += lane_count)
    hn::Store(frames_to_hit(attacks, first, scene), tag, &frames[first]);
}
