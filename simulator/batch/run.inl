// Takes a block through the rules, one register's worth of games at a time.

// Structs of columns, or of vectors, as plain arrays.
HWY_INLINE V* columns_of(Games<V>& games) { return reinterpret_cast<V*>(&games); }
HWY_INLINE std::int16_t* column_of(Block& block, int column, int first_lane) {
  return reinterpret_cast<Column*>(&block.games)[column].data() + first_lane;
}

HWY_INLINE void add_empty_slots(Games<V>& games, int used, int wanted) {
  for (int i = used; i < wanted; ++i) {
    const V zero = all(0);
    games.projectiles[i] = {{zero, zero, zero, zero}, zero, zero, all(-1), zero, zero, zero};
  }
}

// Games whose round is over. Their lanes run on with the rest, which is cheaper than masking every
// write, and are put back as they ended.
class Finished {
 public:
  HWY_INLINE void keep(Slice& slice, M who) {
    const int columns = Games<V>::columns_with(slice.slots_used);
    const int known = any_ ? Games<V>::columns_with(slots_) : 0;
    for (int i = 0; i < columns; ++i) {
      const V now = columns_of(slice.games)[i];
      columns_of(games_)[i] = i < known ? choose(who, now, columns_of(games_)[i]) : now;
    }
    for (int i = slots_; i < slice.slots_used; ++i) set_where(~who, games_.projectiles[i].life, -1);
    for (int i = slice.slots_used; i < slots_; ++i) set_where(who, games_.projectiles[i].life, -1);
    slots_ = std::max(slots_, slice.slots_used);
    any_ = true;
  }

  HWY_INLINE void restore(Slice& slice, M who) {
    if (!any_) return;
    add_empty_slots(slice.games, slice.slots_used, slots_);
    for (int i = slots_; i < slice.slots_used; ++i)
      set_where(who, slice.games.projectiles[i].life, -1);
    slice.slots_used = std::max(slice.slots_used, slots_);
    for (int i = 0; i < Games<V>::columns_with(slots_); ++i) {
      set_where(who, columns_of(slice.games)[i], columns_of(games_)[i]);
    }
  }

 private:
  Games<V> games_;
  int slots_ = 0;
  bool any_ = false;
};

HWY_INLINE M round_over(const Games<V>& games, const Matchup& matchup) {
  const V weakest = hn::Min(games.fighters.p1.hp, games.fighters.p2.hp);
  return (games.frame > matchup.round_frames - 1) | (weakest < (matchup.knockouts ? 1 : INT16_MIN));
}

// Returns false, with the slice spoilt, if a game would outgrow the lanes.
template <RuleSet rules>
HWY_INLINE bool run(const Job& job, Slice& slice, std::array<Pilot, 2>* pilots, int first_lane) {
  Games<V>& games = slice.games;
  const Actor p1 = actor_of(slice, job.tables.p1, Side::p1);
  const Actor p2 = actor_of(slice, job.tables.p2, Side::p2);
  std::array<Chooser, 2> choosers{};
  for (const Actor& actor : {p1, p2}) {
    if (job.strategies == nullptr) break;
    choosers[static_cast<int>(actor.side)] = {&actor.self, &actor.rows.command, &actor.tables,
                                              &job.matchup.characters[actor.side],
                                              &(*job.strategies)[actor.side]};
    update_pose(actor);
    update_command(actor);
  }

  Finished finished;
  M running = all(0) == 0;
  for (int frames = job.frames; frames > 0; --frames) {
    const M ended = running & round_over(games, job.matchup);
    const M too_large = running & is_too_large(games);
    if (any(ended | too_large)) [[unlikely]] {
      if (any(too_large)) return false;
      finished.keep(slice, ended);
      running = unless(running, ended);
      if (!any(running)) break;
    }
    PerSide<V> wanted;
    if (job.strategies != nullptr) {
      choose_moves(p1, p2, choosers, running, pilots);
      wanted = steer(p1, p2, *job.strategies, games.frame);
    } else {
      wanted = {read_key(p1.self, hn::Load(tag, &job.keys->p1[first_lane]), games.frame),
                read_key(p2.self, hn::Load(tag, &job.keys->p2[first_lane]), games.frame)};
    }
    step_with_actions<rules>(slice, p1, p2, wanted.p1, wanted.p2);
  }
  finished.restore(slice, ~running);
  return !slice.out_of_slots;
}

HWY_INLINE void load(Block& block, int first_lane, Slice& slice) {
  slice.slots_used = block.slots_used;
  slice.out_of_slots = false;
  for (int i = 0; i < Games<V>::columns_with(slice.slots_used); ++i)
    columns_of(slice.games)[i] = hn::Load(tag, column_of(block, i, first_lane));
}

HWY_INLINE void store(Slice& slice, Block& block, int first_lane) {
  for (; block.slots_used < slice.slots_used; ++block.slots_used) {
    block.games.projectiles[block.slots_used] = {};
    block.games.projectiles[block.slots_used].life.fill(-1);
  }
  add_empty_slots(slice.games, slice.slots_used, block.slots_used);
  for (int i = 0; i < Games<V>::columns_with(block.slots_used); ++i) {
    hn::Store(columns_of(slice.games)[i], tag, column_of(block, i, first_lane));
  }
}

template <RuleSet rules>
HWY_NOINLINE int advance_by(const Job& job, Block& block, Pilots& pilots) {
  int slots_needed = 0;
  for (int first = 0; first < width; first += lane_count) {
    Slice slice;
    load(block, first, slice);
    std::array<Pilots::value_type, lane_count> slice_pilots;
    std::copy_n(&pilots[first], lane_count, slice_pilots.begin());
    if (!run<rules>(job, slice, slice_pilots.data(), first)) return first;
    std::copy_n(slice_pilots.begin(), lane_count, &pilots[first]);
    store(slice, block, first);
    slots_needed = std::max(slots_needed, slice.slots_used);
  }
  block.slots_used = slots_needed;
  return width;
}

int advance(const Job& job, Block& block, Pilots& pilots) {
  return job.matchup.rules == RuleSet::v4_50 ? advance_by<RuleSet::v4_50>(job, block, pilots)
                                             : advance_by<RuleSet::v7_1>(job, block, pilots);
}
