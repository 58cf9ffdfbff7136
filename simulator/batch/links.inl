// links.hpp, for every lane. MoveEntry and can_choose() are the scalar twins of the first two.

// Plays the key for the pilot's move, and returns the action that it asks for.
HWY_INLINE V enter_move(Actor actor, M is_held, V frame) {
  const V frames_left = hn::Max(actor.self.move_frames - 1, all(0));
  const KeyPresses presses = next_key(actor, frame);
  const V wanted = press(actor, presses, frame);
  actor.self.move_frames = hn::IfThenZeroElse(unless(presses.completes, is_held), frames_left);
  return wanted;
}

HWY_INLINE M can_choose(Actor actor, const Character& character) {
  const FighterLanes<V>& self = actor.self;
  const PoseRow<V>& pose = actor.rows.pose;
  const int rising = character[Action::rise].frames;
  V wait = hn::Max(self.timer, all(0));
  add_where(self.action == Action::change_down, wait, character[Action::down].frames + rising);
  add_where(self.action == Action::down, wait, rising);
  const M cancels = is(self.confirmed) & (self.timer - pose.cancel_timer < Pilot::lead_frames + 1) &
                    (pose.cancel_level > -1);
  return is(self.control) | (wait < Pilot::lead_frames + 1) | cancels;
}

// Returns false, with the slice spoilt, if a game would outgrow the lanes.
template <RuleSet rules>
HWY_INLINE bool run_links(const Matchup& matchup, const PerSide<CharacterTables>& tables,
                          Links& links, Slice& slice, int first) {
  Games<V>& games = slice.games;
  const Actor p1 = actor_of(slice, tables.p1, Side::p1);
  const Actor p2 = actor_of(slice, tables.p2, Side::p2);
  const Actor& own = links.side == Side::p1 ? p1 : p2;
  FighterLanes<V>& foe = games.fighters[other(links.side)];
  update_command(own);
  const M is_held = is(row_of<StartRow>(own, own.self.move_action).control);

  Finished finished;
  M running = hn::FirstN(tag, links.games - first);
  M arrived = unless(running, running);
  V down_frames = all(0);
  for (int frame = 0; frame < ComboLink::most_frames; ++frame) {
    running = unless(running, is(foe.control));
    if (!any(running)) break;
    if (any(running & is_too_large(games))) return false;
    add_where(running & ((foe.action == Action::down) | (foe.action == Action::rise)), down_frames,
              1);
    const V ours = enter_move(own, is_held, games.frame);
    const V theirs = read_key(foe, all(key::none), games.frame);
    const V is_p1 = all(links.side == Side::p1 ? -1 : 0);
    step_with_actions<rules>(slice, p1, p2, choose(is_p1, ours, theirs),
                             choose(is_p1, theirs, ours));
    const M has_choice =
        (own.self.move_frames == 0) & can_choose(own, matchup.characters[links.side]);
    if (const M arrives = running & (has_choice | round_over(games, matchup)); any(arrives)) {
      finished.keep(slice, arrives);
      arrived = arrived | arrives;
      running = unless(running, arrives);
    }
  }
  finished.restore(slice, arrived);
  hn::Store(flag(arrived), tag, &links.arrived[first]);
  hn::Store(down_frames, tag, &links.down_frames[first]);
  return !slice.out_of_slots;
}

template <RuleSet rules>
HWY_NOINLINE int play_links_by(const Matchup& matchup, const PerSide<CharacterTables>& tables,
                               Links& links, Block& block) {
  for (int first = 0; first < links.games; first += lane_count) {
    Slice slice;
    load(block, first, slice);
    if (!run_links<rules>(matchup, tables, links, slice, first)) return first;
    store(slice, block, first);
  }
  return links.games;
}

int play_links(const Matchup& matchup, const PerSide<CharacterTables>& tables, Links& links,
               Block& block) {
  return matchup.rules == RuleSet::v4_50
             ? play_links_by<RuleSet::v4_50>(matchup, tables, links, block)
             : play_links_by<RuleSet::v7_1>(matchup, tables, links, block);
}
