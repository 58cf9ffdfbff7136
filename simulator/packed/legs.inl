// legs.cpp, for every lane.

// A PackedGame for each lane, with its fields in the same order.
struct PackedSlice {
  Recent<V> recent;
  Slice slice;
};

struct Eight {
  V a, b, c, d, e, f, g, h;
};

constexpr int numbers_with(int slots) {
  return sizeof(Recent<V>) / sizeof(V) + Games<V>::columns_with(slots);
}
static_assert((numbers_with(PackedGame::projectile_slots) + 7) / 8 * 16 == sizeof(PackedGame));

HWY_INLINE void load_games(const std::array<const PackedGame*, lane_count>& games, int slots,
                           PackedSlice& packed) {
  V* const columns = reinterpret_cast<V*>(&packed);
  for (int first = 0; first < numbers_with(slots); first += 8) {
    const Eight eight =
        gather_rows<Eight>([&](int lane) { return numbers_of(*games[lane]) + first; });
    V* const to = columns + first;
    to[0] = eight.a, to[1] = eight.b, to[2] = eight.c, to[3] = eight.d;
    to[4] = eight.e, to[5] = eight.f, to[6] = eight.g, to[7] = eight.h;
  }
  Slice& slice = packed.slice;
  slice.slots_used = slots;
  slice.out_of_slots = false;
  for (int i = 0; i < slots; ++i)
    set_where(packed.recent.slots < i + 1, slice.games.projectiles[i].life, -1);
}

HWY_INLINE void store_games(PackedSlice& packed, const std::array<PackedGame*, lane_count>& games) {
  const Slice& slice = packed.slice;
  packed.recent.slots = all(0);
  for (int i = 0; i < slice.slots_used; ++i)
    set_where(slice.games.projectiles[i].life > -1, packed.recent.slots, i + 1);
  const V* const columns = reinterpret_cast<const V*>(&packed);
  const int numbers = numbers_with(slice.slots_used);
  for (int first = 0; first < numbers; first += 8) {
    const auto store = [&](V rows, int lane) HWY_ATTR __attribute__((always_inline)) {
      const hn::Full128<std::int16_t> block;
      const auto place = [&](int of) { return reinterpret_cast<std::int16_t*>(games[of]) + first; };
#if HWY_TARGET == HWY_AVX2
      hn::Store(hn::LowerHalf(block, rows), block, place(lane));
      hn::Store(hn::UpperHalf(block, rows), block, place(lane + 8));
#else
      hn::Store(rows, block, place(lane));
#endif
    };
    const Eight rows = transposed<Eight>([&](int i) HWY_ATTR { return columns[first + i]; });
    store(rows.a, 0), store(rows.b, 1), store(rows.c, 2), store(rows.d, 3);
    store(rows.e, 4), store(rows.f, 5), store(rows.g, 6), store(rows.h, 7);
  }
}

// The legs' inputs, a lane for each. Spare lanes repeat the last leg.
struct LegInputs {
  HWY_INLINE explicit LegInputs(std::span<const Leg> legs) {
    for (int lane = 0; lane < lane_count; ++lane) {
      const Leg& leg = legs[std::min<std::size_t>(lane, legs.size() - 1)];
      from[lane] = leg.from;
      slots = std::max<int>(slots, leg.from->recent.slots);
      tables.p1[lane] = &leg.rules->rows.p1;
      tables.p2[lane] = &leg.rules->rows.p2;
      holder[lane] = leg.holding.side;
      held[lane] = leg.holding.lever;
      frames[lane] = static_cast<std::int16_t>(leg.frames);
      keys[lane] = leg.keys;
    }
  }

  // P1's is the low byte.
  [[nodiscard]] HWY_INLINE V keys_on(int frame) const {
    Values both;
    for (int lane = 0; lane < lane_count; ++lane)
      std::memcpy(&both[lane], &keys[lane][std::min(frame, frames[lane] - 1)], sizeof(Lane));
    return hn::LoadU(tag, both.data());
  }

  std::array<const PackedGame*, lane_count> from;
  int slots = 0;
  PerSide<Source> tables;
  Values holder, held, frames;
  std::array<const PerSide<Key>*, lane_count> keys;
};

HWY_INLINE V wanted_in_leg(Actor actor, const LegInputs& inputs, V both, V frame) {
  const V wanted = read_key(
      actor.self, actor.side == Side::p1 ? both & key::all : hn::ShiftRight<8>(both), frame);
  const V held = hn::LoadU(tag, inputs.held.data());
  return choose(hn::LoadU(tag, inputs.holder.data()) == actor.side,
                choose(actor.self.stance == Stance::air, look_up(air_moves, held),
                       look_up(lever::ground_moves, held)),
                wanted);
}

template <RuleSet rules>
HWY_INLINE void step_legs(PackedSlice& packed, Actor p1, Actor p2, const LegInputs& inputs,
                          V keys) {
  const auto idle_input = [](Actor actor) HWY_ATTR {
    return flag(~(actor.rows.build.holding_level < level_limit(actor)));
  };
  static_assert(no_say == -1 && index_of(Action::neutral) == 0);
  const PerSide<V> idle{idle_input(p1), idle_input(p2)};
  const PerSide<V> wanted{wanted_in_leg(p1, inputs, keys, packed.slice.games.frame),
                          wanted_in_leg(p2, inputs, keys, packed.slice.games.frame)};
  const PerSide<M> starts = step_with_actions<rules>(packed.slice, p1, p2, wanted.p1, wanted.p2);
  Recent<V>& recent = packed.recent;
  recent.input.p1 = choose(starts.p1, wanted.p1, idle.p1);
  recent.input.p2 = choose(starts.p2, wanted.p2, idle.p2);
  recent.controls.p1 = recent.controls.p1 + recent.controls.p1 - p1.self.control;
  recent.controls.p2 = recent.controls.p2 + recent.controls.p2 - p2.self.control;
}

// A lane whose leg has ended runs on with the rest, and is not stored again.
template <RuleSet rules>
HWY_NOINLINE unsigned play_legs_by(std::span<const Leg> legs) {
  const LegInputs inputs(legs);
  V keys = inputs.keys_on(0);
  PackedSlice packed;
  Slice& slice = packed.slice;
  load_games(inputs.from, inputs.slots, packed);
  const Actor p1 = actor_of(slice, inputs.tables.p1, Side::p1);
  const Actor p2 = actor_of(slice, inputs.tables.p2, Side::p2);
  unsigned running = (1U << legs.size()) - 1;
  for (int played = 1; running != 0 && !any(is_too_large(slice.games)); ++played) {
    const unsigned ending = running & bits_of(hn::LoadU(tag, inputs.frames.data()) == played);
    const V next_keys = ending != running ? inputs.keys_on(played) : keys;
    step_legs<rules>(packed, p1, p2, inputs, keys);
    keys = next_keys;
    if (slice.slots_used > PackedGame::projectile_slots) break;
    if (ending == 0) continue;
    PackedGame discarded;
    std::array<PackedGame*, lane_count> to;
    to.fill(&discarded);
    for (unsigned left = ending; left != 0; left &= left - 1)
      to[std::countr_zero(left)] = legs[std::countr_zero(left)].to;
    store_games(packed, to);
    running &= ~ending;
  }
  return running;
}

unsigned play_legs(std::span<const Leg> legs) {
  return legs.front().rules->rule_set == RuleSet::v4_50 ? play_legs_by<RuleSet::v4_50>(legs)
                                                        : play_legs_by<RuleSet::v7_1>(legs);
}
