#include "simulator/rollout.hpp"

#include <vector>

#include "simulator/step.hpp"

namespace icebreaker {

Situation situation_of(const State& state, const Matchup& matchup, Side side) {
  using Foe = Situation::Foe;
  const Fighter& foe = state.fighters[other(side)];
  Situation situation{.airborne = state.fighters[side].stance == Stance::air,
                      .foe = foe.control ? Foe::free : Foe::busy};
  if (foe.stance == Stance::air) situation.foe = Foe::airborne;
  if (foe.stance == Stance::down) situation.foe = Foe::down;
  const int distance = distance_x(state, matchup);
  for (const int limit : Situation::range_limits) situation.range += distance > limit ? 1 : 0;
  return situation;
}

Habits Habits::uniform() {
  Habits habits;
  for (int index = 0; index < Situation::count; ++index) {
    std::vector<Action> options;
    for (const Action action : all_actions) {
      if (can_be_asked_for(action, Situation::at(index).airborne)) options.push_back(action);
    }
    for (int card = 0; card < deck_size; ++card) {
      habits.decks[index][card] = options[(card + index) % options.size()];
    }
  }
  return habits;
}

Key steer(Pilot& pilot, const Strategy& strategy, const State& state, const Matchup& matchup,
          Side side) {
  if (strategy.forced_key) return *strategy.forced_key;
  const Fighter& fighter = state.fighters[side];
  const Character& character = matchup.characters[side];
  if (pilot.move.frames == 0) {
    if (!fighter.control && !fighter.confirmed && fighter.timer > Pilot::lead_frames) {
      return key_for(resting_lever, key::none, fighter.facing_right);
    }
    pilot.choose(strategy, character, situation_of(state, matchup, side).index(), fighter.energy);
  }
  const KeyPress press = next_key(pilot.move.action, fighter, character, state.frame);
  if (press.completes) --pilot.move.frames;
  return press.key;
}

[[gnu::flatten]] void play(State& state, PerSide<Pilot>& pilots, const Matchup& matchup,
                           const PerSide<Strategy>& strategies, int frames) {
  for (; frames > 0 && !round_over(state, matchup); --frames) {
    step(state, matchup,
         {steer(pilots.p1, strategies.p1, state, matchup, Side::p1),
          steer(pilots.p2, strategies.p2, state, matchup, Side::p2)});
  }
}

}  // namespace icebreaker
