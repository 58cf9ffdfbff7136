#include "agents/blind/tracking/branches.hpp"

#include "simulator/move_keys.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

using Repair = Branch::Repair;

// Costs, in nats. Silence is some evidence that the opponent cannot move.
constexpr double waiting_frame = 0.03;
constexpr double pose_preference = 1e-4;
constexpr double unaffordable_move = 3;
constexpr double impossible_move = 9;
constexpr double small_repair = 5;
constexpr double large_repair = 9;
constexpr double confirmed_rules = 4;  // For each landing that has borne them out.

// Our account of its energy may be out by this much.
constexpr int energy_doubt = 25;

bool is_airborne(const Fighter& fighter) { return fighter.stance == Stance::air; }

int height_of(const Hypothesis& hypothesis, Side side) {
  return floor_y - hypothesis.state.fighters[side].body(hypothesis.character(side)).bottom;
}

bool is_heard(const Evidence& evidence, Cue cue) {
  return std::ranges::any_of(evidence.onsets,
                             [&](const Onset* onset) { return onset->voice.may_be(cue); });
}

bool may_be_walking(const Evidence& evidence, Action walk) {
  const auto& loops = (*evidence.log)[evidence.frame].loops;
  return loops && std::ranges::any_of(
                      *loops, [&](const HeardVoice& loop) { return loop.may_be(cue_of(walk)); });
}

// It gives the fighter the key history that the action needs.
Key key_that_starts(Action action, Fighter& fighter, int frame) {
  const Command command = command_for(action);
  fighter.keys = {};
  if (command.first() != lever::neutral) {
    fighter.keys.push(key_for(command.first(), key::none, fighter.facing_right), frame - 2);
    fighter.keys.push(key_for(command.middle(), key::none, fighter.facing_right), frame - 1);
  }
  return key_for(command.last(), command.button, fighter.facing_right);
}

// So that it can begin this action now.
void free_for(Action action, Hypothesis& hypothesis, Side side) {
  constexpr int usual_height = 150;
  Fighter& fighter = hypothesis.state.fighters[side];
  const Motion& motion = hypothesis.character(side)[action];
  fighter.energy = std::max(fighter.energy, motion.cost());
  const bool in_the_air = can_be_asked_for(action, true);
  if (in_the_air == is_airborne(fighter) &&
      fighter.may_start(motion.level, hypothesis.character(side)))
    return;
  begin_action(hypothesis.state, *hypothesis.record.matchup, side,
               in_the_air ? Action::air : Action::stand);
  const int height = height_of(hypothesis, side);
  if (in_the_air && height > 0) return;
  fighter.y += height - (in_the_air ? usual_height : 0);
  fighter.vx = fighter.vy = 0;
}

}  // namespace

void add_choices(const Hypothesis& parent, const Evidence& evidence, bool may_force,
                 std::vector<Branch>& branches) {
  const Side side = other(evidence.side);
  const Fighter& foe = parent.state.fighters[side];
  const Character& character = parent.character(side);
  std::bitset<action_count> added;
  const auto add = [&](Action action, double cost) {
    if (added[index_of(action)] || !can_be_asked_for(action, is_airborne(foe))) return;
    added.set(index_of(action));
    branches.push_back({action, cost});
  };
  if (foe.control) {
    // A pose cannot be heard, so the likelier one is shown.
    const bool guards = parent.record.guarding.probability() > 0.5;
    for (const Action pose : {Action::stand, Action::air})
      add(pose, waiting_frame + (guards ? 2 * pose_preference : 0));
    for (const Action pose : {Action::crouch_guard, Action::air_guard})
      add(pose, waiting_frame + pose_preference);
    add(Action::stand_guard, waiting_frame + 1.5 * pose_preference);
    add(foe.action, foe.action == Action::crouch ? waiting_frame + 3 * pose_preference : 0);
    for (const Action walk : {Action::forward_walk, Action::dash}) {
      if (may_be_walking(evidence, walk)) add(walk, 0);
    }
  } else {
    add(is_airborne(foe) ? Action::air : Action::stand, 0);
  }
  for (const Action action : all_actions) {
    if (!evidence.hints[side][index_of(action)]) continue;
    const bool is_free = can_be_asked_for(action, is_airborne(foe)) &&
                         foe.may_start(character[action].level, character);
    if (is_free && foe.energy >= character[action].cost()) {
      add(action, 0);
    } else if (is_free || may_force) {
      branches.push_back({action, is_free ? unaffordable_move : impossible_move, Repair::frees});
    }
  }
}

void add_repairs(const Hypothesis& parent, const Evidence& evidence, Action theirs,
                 std::vector<Branch>& branches) {
  const Side own = evidence.side;
  const auto add = [&](Repair repair, double cost, Side side, Action move = Action::neutral) {
    branches.push_back({theirs, cost, repair, side, move});
  };
  if (evidence.key != evidence.previous_key) add(Repair::late_key, small_repair, own);
  const std::optional<Action> started = action_started_by(evidence.key, parent.state.fighters[own],
                                                          parent.character(own), evidence.frame);
  if (started && parent.character(own)[*started].cost() > 0)
    add(Repair::lacks_energy, small_repair - 1, own, *started);
  for (const Action action : all_actions) {
    if (evidence.hints[own][index_of(action)] && action != started &&
        !parent.character(own)[action].control)
      add(Repair::own_move, large_repair, own, action);
  }
  bool touches_down = false;
  for (const Side side : both_sides) {
    const Fighter& fighter = parent.state.fighters[side];
    const int height = height_of(parent, side);
    touches_down = touches_down || (is_airborne(fighter) && height <= fighter.vy);
    if (is_heard(evidence, cue_of(Action::landing)) && height > std::max(fighter.vy, 0))
      add(Repair::lands, small_repair + 2, side);
    if (is_heard(evidence, cue_of(Action::throw_suffer)) && fighter.action != Action::throw_suffer)
      add(Repair::is_thrown, large_repair, side);
    if (is_heard(evidence, Cue::energy) &&
        fighter.energy + energy_doubt >= parent.record.sound.voices_of(side).energy_that_sounds())
      add(Repair::gains_energy, small_repair, side);
    if (is_heard(evidence, Cue::heartbeat) && fighter.hp >= FighterVoices::low_hp)
      add(Repair::weakens, small_repair, side);
  }
  if (touches_down)
    add(Repair::other_rules, small_repair + confirmed_rules * parent.record.landings, own);
}

PerSide<Key> begin_branch(const Branch& branch, const Evidence& evidence, Hypothesis& hypothesis) {
  const Side own = evidence.side;
  State& state = hypothesis.state;
  Fighter& fighter = state.fighters[branch.side];
  PerSide<Key> keys{};
  keys[own] = evidence.key;
  switch (branch.repair) {
    case Repair::none: break;
    case Repair::other_rules: hypothesis.record.landings = 0; break;
    case Repair::frees: free_for(branch.theirs, hypothesis, other(own)); break;
    case Repair::late_key: keys[own] = evidence.previous_key; break;
    case Repair::own_move:
      free_for(branch.move, hypothesis, own);
      keys[own] = key_that_starts(branch.move, fighter, state.frame);
      break;
    case Repair::lacks_energy:
      fighter.energy = hypothesis.character(own)[branch.move].cost() - 1;
      break;
    case Repair::lands:
      fighter.y += height_of(hypothesis, branch.side) - 1;
      fighter.vy = 1;
      break;
    case Repair::is_thrown:
      for (const Side side : both_sides) {
        free_for(Action::stand, hypothesis, side);
        begin_action(state, *hypothesis.record.matchup, side,
                     side == branch.side ? Action::throw_suffer : Action::throw_hit);
      }
      break;
    case Repair::gains_energy:
      fighter.energy = std::max(
          fighter.energy, hypothesis.record.sound.voices_of(branch.side).energy_that_sounds());
      break;
    case Repair::weakens: fighter.hp = FighterVoices::low_hp - 1; break;
  }
  keys[other(own)] = key_that_starts(branch.theirs, state.fighters[other(own)], state.frame);
  hypothesis.record.cost += branch.cost;
  return keys;
}

}  // namespace icebreaker
