#include "agents/icebreaker/network/rollout_model.hpp"

#include <utility>

#include "agents/portable_math.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// Being wrong about the present counts as being wrong about this many earlier frames.
constexpr int present_weight = 8;
// A rollout ends here even if we have not had a choice again.
constexpr int longest_rollout = 180;
static_assert(longest_rollout + 2 * hidden_frames < StateHistory::length);

// Dice for one side on one frame, so that every move is tried with the same luck.
Random dice_for(std::uint64_t determinization, Side side, int frame) {
  return Random(derive_seed(determinization, 2 * frame + static_cast<int>(side)));
}

}  // namespace

RolloutModel::Settings::Settings(Parameters& p)
    : rollout_frames(p.count("rollout_frames", 40, {1, 120},
                             "frames a rollout, and then on to our next choice")),
      mixture(OpponentMixture::read_settings(p)),
      discount(p.weight("discount", 0.9, {0.4, 1}, "what is left of a gain a second later")),
      value_weight(p.weight("value_weight", 1, {0, 2},
                            "the weight of the network's value where a rollout ends")),
      own_hp_weight(p.weight("own_hp_weight", 1, {0, 2},
                             "HP of theirs that one of ours is worth in a rollout")),
      win_bonus(
          p.weight("win_bonus", 60, {0, 200}, "HP that winning the round is worth in a rollout")),
      stall_penalty(
          p.weight("stall_penalty", 1, {0, 4},
                   "HP that 100 pixels cost for each second of a stand-off, unless we lead")) {}

RolloutModel::RolloutModel(const Timeline& timeline, const Policy& policy, HabitModel& their_habits,
                           const Settings& settings)
    : timeline_(timeline),
      matchup_(timeline.matchup()),
      habit_model_(their_habits),
      settings_(settings),
      side_(timeline.side()),
      history_(matchup_),
      cache_(policy, matchup_),
      stall_penalty_(matchup_, side_, settings.stall_penalty),
      mixture_(matchup_.characters[other(side_)], settings.mixture),
      discount_per_frame_(exponential(natural_log(settings.discount) / frames_per_second)) {}

void RolloutModel::observe(Random& random) {
  const State& shown = timeline_.known();
  const int before = std::exchange(last_shown_, shown.frame);
  history_.show(shown);
  stall_penalty_.observe(shown);
  habits_ = &habit_model_.habits(random);
  if (before < 0 || shown.frame != before + 1) return;
  const Side foe = other(side_);
  const std::optional<Action> chosen = choice_between(history_.at(before), shown, foe);
  if (!chosen) return;
  history_.forecast(foe, before, belief_);
  const Situation believed = situation_of(belief_.state, matchup_, foe);
  // Walks and guards are left out: they are also how specials are entered.
  if (!shown.fighters[foe].control) {
    mixture_.weigh(*chosen, cache_.of(belief_, foe).chances, habits_->decks[believed.index()]);
  }
  habit_model_.observe(history_.at(before), shown, matchup_, believed);
}

int RolloutModel::determinize(std::uint64_t seed) {
  determinization_ = seed;
  const State& shown = timeline_.known();
  const Fighter& foe = shown.fighters[other(side_)];
  their_present_move_ =
      foe.control ? MoveEntry(foe.action, Random(seed).below(Habits::hold_frames)) : MoveEntry();
  int disagreement = 0;
  for (int frame = shown.frame; frame < timeline_.next_frame(); ++frame) {
    PerSide<Key> keys{};
    keys[side_] = timeline_.own_key(frame);
    keys[other(side_)] = their_key(their_present_move_, frame);
    history_.simulate(frame, keys);
    if (timeline_.control_after(frame) == !history_.at(frame + 1).fighters[side_].control)
      disagreement += frame + 1 == timeline_.next_frame() ? present_weight : 1;
  }
  // The server called us, so the round is not over.
  return disagreement +
         (round_over(history_.at(timeline_.next_frame()), matchup_) ? present_weight : 0);
}

double RolloutModel::try_move(MoveEntry move) {
  const int start = timeline_.next_frame();
  const Character& character = matchup_.characters[side_];
  MoveEntry theirs = their_present_move_;
  double worth = 0;
  double discount = 1;
  for (int frame = start; frame < start + longest_rollout; ++frame) {
    const State& state = history_.at(frame);
    if (round_over(state, matchup_)) {
      const std::optional<Side> winner = result_of(state, matchup_).winner();
      return worth + discount * (!winner           ? 0
                                 : winner == side_ ? settings_.win_bonus
                                                   : -settings_.win_bonus);
    }
    if (const Forecast* belief = belief_if_choosing(side_, move, frame)) {
      // The network was trained on such moments alone, so only there is its value to be trusted.
      if (frame >= start + settings_.rollout_frames) return worth + discount * leaf_value(state);
      const Policy::Opinion& opinion = cache_.of(*belief, side_);
      Random dice = dice_for(determinization_, side_, frame);
      move = MoveEntry(gym_actions[draw_weighted(opinion.chances, dice)],
                       belief->state.fighters[side_], character);
    }
    PerSide<Key> keys{};
    keys[side_] = move.key(state.fighters[side_], character, frame);
    keys[other(side_)] = their_key(theirs, frame);
    history_.simulate(frame, keys);
    worth += discount * (weighted_lead(history_.at(frame + 1)) - weighted_lead(state));
    discount *= discount_per_frame_;
  }
  return worth;
}

const Forecast* RolloutModel::belief_if_choosing(Side side, const MoveEntry& move, int frame) {
  const Character& character = matchup_.characters[side];
  if (!move.is_over() || !can_choose(history_.at(frame).fighters[side], character)) return nullptr;
  history_.forecast(side, frame, belief_);
  const Fighter& self = belief_.state.fighters[side];
  const bool stopped_unseen = !self.control && character[self.action].control;
  return !stopped_unseen && can_choose(self, character) ? &belief_ : nullptr;
}

Key RolloutModel::their_key(MoveEntry& move, int frame) {
  const Side foe = other(side_);
  const Character& character = matchup_.characters[foe];
  if (const Forecast* belief = belief_if_choosing(foe, move, frame)) {
    move = MoveEntry(their_choice(*belief, dice_for(determinization_, foe, frame)),
                     belief->state.fighters[foe], character);
  }
  return move.key(history_.at(frame).fighters[foe], character, frame);
}

Action RolloutModel::their_choice(const Forecast& belief, Random dice) {
  const Side foe = other(side_);
  if (mixture_.follows_network(dice)) return mixture_.draw(cache_.of(belief, foe).chances, dice);
  Pilot pilot{.dice = static_cast<std::uint32_t>(dice.next())};
  pilot.choose({.habits = habits_}, matchup_.characters[foe],
               situation_of(belief.state, matchup_, foe).index(),
               belief.state.fighters[foe].energy);
  return pilot.move.action;
}

// The network is shown the true state, or it would miss a blow that is on its way but unseen.
double RolloutModel::leaf_value(const State& state) {
  belief_.state = state;
  belief_.surprising_frames = belief_.their_free_frames = 0;
  return settings_.value_weight * cache_.of(belief_, side_).value -
         stall_penalty_.cost_of_distance(state);
}

double RolloutModel::weighted_lead(const State& state) const {
  const auto hp = [&](Side side) {
    return matchup_.knockouts ? std::max(state.fighters[side].hp, 0) : state.fighters[side].hp;
  };
  return settings_.own_hp_weight * hp(side_) - hp(other(side_));
}

}  // namespace icebreaker
