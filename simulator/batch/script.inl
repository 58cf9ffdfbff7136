// script.cpp, for every lane.

HWY_INLINE V in_stance(V packed, const FighterLanes<V>& fighter) {
  return choose(fighter.stance == Stance::air, hn::ShiftRight<air_action_shift>(packed),
                packed & ((1 << air_action_shift) - 1));
}

template <RuleSet rules>
HWY_NOINLINE int play_scripts_by(const PerSide<CharacterTables>& tables, Scripts& scripts,
                                 Block& block) {
  for (int first = 0; first < scripts.games; first += lane_count) {
    Slice slice;
    load(block, first, slice);
    const Actor p1 = actor_of(slice, tables.p1, Side::p1);
    const Actor p2 = actor_of(slice, tables.p2, Side::p2);
    V p1_controls = p1.self.control & 1;
    V p2_controls = p2.self.control & 1;
    for (int frame = 0; frame < scripts.frames; ++frame) {
      if (any(is_too_large(slice.games))) return first;
      const PerSide<Column>& actions = scripts.actions[frame];
      step_with_actions<rules>(slice, p1, p2, in_stance(hn::Load(tag, &actions.p1[first]), p1.self),
                               in_stance(hn::Load(tag, &actions.p2[first]), p2.self));
      p1_controls = p1_controls | (p1.self.control & (2 << frame));
      p2_controls = p2_controls | (p2.self.control & (2 << frame));
    }
    if (slice.out_of_slots) return first;
    store(slice, block, first);
    hn::Store(p1_controls, tag, &scripts.controls.p1[first]);
    hn::Store(p2_controls, tag, &scripts.controls.p2[first]);
  }
  return scripts.games;
}

int play_scripts(const Matchup& matchup, const PerSide<CharacterTables>& tables, Scripts& scripts,
                 Block& block) {
  return matchup.rules == RuleSet::v4_50 ? play_scripts_by<RuleSet::v4_50>(tables, scripts, block)
                                         : play_scripts_by<RuleSet::v7_1>(tables, scripts, block);
}
