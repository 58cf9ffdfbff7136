#include "agents/prediction/habit_prior.hpp"

#include <algorithm>
#include <numeric>

namespace icebreaker {
namespace {

constexpr int trial_frames = 45;
constexpr int trial_jump_height = 130;
constexpr int farthest_distance = 520;
constexpr int nearest_distance = 40;

// On the scale of attack_merit, where a quick jab is about 1.
constexpr float dash_merit = 1.0F;
constexpr float jump_in_merit = 0.3F;
constexpr float guard_merit = 0.3F;
constexpr float fall_merit = 1.5F;

int typical_distance(int range) {
  const int low = range == 0 ? nearest_distance : Situation::range_limits[range - 1];
  const int high =
      range == Situation::ranges - 1 ? farthest_distance : Situation::range_limits[range];
  return (low + high) / 2;
}

State trial_state(const Matchup& matchup, Side side, const Situation& situation) {
  State state = opening_state(matchup);
  for (const Side each : both_sides) {
    const bool airborne =
        each == side ? situation.airborne : situation.foe == Situation::Foe::airborne;
    const Character& character = matchup.characters[each];
    Fighter& fighter = state.fighters[each];
    fighter.action = airborne ? Action::air : Action::stand;
    fighter.stance = airborne ? Stance::air : Stance::stand;
    fighter.control = true;
    fighter.hp = competition_hp;
    fighter.energy = max_energy;
    fighter.y =
        floor_y - character[fighter.action].body.bottom - (airborne ? trial_jump_height : 0);
    const int offset = typical_distance(situation.range) / 2;
    fighter.x += stage_width / 2 + (each == Side::p1 ? -offset : offset) -
                 fighter.body(character).centre_x();
  }
  return state;
}

// Damage a frame, against an opponent that does nothing.
float attack_merit(State state, const Matchup& matchup, Side side, Action action) {
  constexpr int sluggishness = 4;  // Keeps the very fastest attacks from taking all the weight.
  const std::array plan{Move{action}};
  PerSide<Strategy> strategies{};
  strategies[side].plan = plan;
  strategies[other(side)].forced_key = key::none;
  PerSide<Pilot> pilots{};
  for (int frame = 0; frame < trial_frames; ++frame) {
    play(state, pilots, matchup, strategies, 1);
    const int damage = competition_hp - state.fighters[other(side)].hp;
    if (damage > 0) return static_cast<float>(damage) / static_cast<float>(frame + sluggishness);
  }
  return 0;
}

ActionWeights merits(const Matchup& matchup, Side side, const Situation& situation) {
  ActionWeights weights{};
  const State state = trial_state(matchup, side, situation);
  for (const Action action : all_actions) {
    const bool attacks =
        command_for(action).button != key::none && can_be_asked_for(action, situation.airborne);
    if (attacks && situation.foe != Situation::Foe::down) {
      weights[index_of(action)] = attack_merit(state, matchup, side, action);
    }
  }
  if (situation.airborne) {
    weights[index_of(Action::air)] = fall_merit;
  } else {
    weights[index_of(Action::dash)] = dash_merit;
    weights[index_of(Action::for_jump)] = jump_in_merit;
    weights[index_of(Action::stand_guard)] = weights[index_of(Action::crouch_guard)] = guard_merit;
  }
  return weights;
}

}  // namespace

SituationWeights sensible_habits(const Matchup& matchup, Side side, double randomness) {
  SituationWeights habits{};
  for (int index = 0; index < Situation::count; ++index) {
    const Situation situation = Situation::at(index);
    const auto possible = [&](Action action) {
      return can_be_asked_for(action, situation.airborne);
    };
    const ActionWeights merit = merits(matchup, side, situation);
    const double total = std::accumulate(merit.begin(), merit.end(), 0.0);
    const double even_share =
        randomness / static_cast<double>(std::ranges::count_if(all_actions, possible));
    for (const Action action : all_actions) {
      if (!possible(action)) continue;
      habits[index][index_of(action)] =
          static_cast<float>(even_share + (1 - randomness) * merit[index_of(action)] / total);
    }
  }
  return habits;
}

}  // namespace icebreaker
