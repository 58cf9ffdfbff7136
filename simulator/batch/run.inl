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

HWY_INLINE M is_too_large(const Games<V>& games) {
  const auto magnitude = [](const FighterLanes<V>& fighter) HWY_ATTR {
    return hn::Max(hn::Max(hn::Abs(fighter.hp), hn::Abs(fighter.energy)), hn::Abs(fighter.y));
  };
  return hn::Max(magnitude(games.fighters.p1), magnitude(games.fighters.p2)) > safe_magnitude;
}

// Also reads the rows that it is using.
HWY_INLINE Actor actor_of(Slice& slice, const Matchup& matchup,
                          const PerSide<CharacterTables>& tables, Side side) {
  const Actor actor{slice.games.fighters[side], slice.rows[side], tables[side],
                    matchup.characters[side], side};
  const Character& character = actor.character;
  Rows& rows = actor.rows;
  rows.landing = same_row(actor, Action::landing);
  rows.touchdown = same_row(actor, touchdown_action(character));
  rows.landing_bottom = all(character[Action::landing].body.bottom);
  rows.touchdown_bottom = all(character[touchdown_action(character)].body.bottom);
  rows.sprite_width = all(character.sprite.width);
  rows.turning_shift = all(character.sprite.width - 2 * character.sprite.pivot);
  update_pose(actor);
  update_cancels(actor);
  update_attack_box(actor);
  return actor;
}

// Returns false, with the slice spoilt, if a game would outgrow the lanes.
template <RuleSet rules>
HWY_INLINE bool run(const Job& job, Slice& slice, PerSide<Pilot>* pilots, int first_lane) {
  Games<V>& games = slice.games;
  const Actor p1 = actor_of(slice, job.matchup, job.tables, Side::p1);
  const Actor p2 = actor_of(slice, job.matchup, job.tables, Side::p2);
  if (job.strategies != nullptr) {
    update_command(p1);
    update_command(p2);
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
      choose_moves(p1, p2, job.strategies->p1, running, pilots);
      choose_moves(p2, p1, job.strategies->p2, running, pilots);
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
    std::array<PerSide<Pilot>, lane_count> slice_pilots;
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
