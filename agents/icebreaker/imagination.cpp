#include "agents/icebreaker/imagination.hpp"

#include <utility>

#include "agents/portable_math.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// Being wrong about the present counts as being wrong about this many earlier frames.
constexpr int present_weight = 8;
// A rollout ends here even if we have not had a choice again.
constexpr int longest_rollout = 180;
static_assert(longest_rollout + 2 * hidden_frames < Chronicle::length);

// Dice for one side on one frame, so that every move is tried with the same luck.
Random dice_for(std::uint64_t world, Side side, int frame) {
  return Random(derive_seed(world, 2 * frame + static_cast<int>(side)));
}

}  // namespace

Imagination::Settings::Settings(Parameters& p)
    : frames(p.count("foresee", 40, {1, 120}, "frames a rollout, and then on to our next choice")),
      resemblance(Resemblance::read_settings(p)),
      discount(p.weight("discount", 0.9, {0.4, 1}, "what is left of a gain a second later")),
      foresight(p.weight("foresight", 1, {0, 2},
                         "the weight of the network's value where a rollout ends")),
      defence(p.weight("care", 1, {0, 2}, "HP of theirs that one of ours is worth in a rollout")),
      victory(p.weight("triumph", 60, {0, 200}, "HP that winning the round is worth in a rollout")),
      impatience(
          p.weight("impatience", 1, {0, 4},
                   "HP that 100 pixels cost for each second of a stand-off, unless we lead")) {}

Imagination::Imagination(const Timeline& timeline, const Policy& policy, HabitModel& their_habits,
                         const Settings& settings)
    : timeline_(timeline),
      matchup_(timeline.matchup()),
      habit_model_(their_habits),
      settings_(settings),
      side_(timeline.side()),
      chronicle_(matchup_),
      intuition_(policy, matchup_),
      impatience_(matchup_, side_, settings.impatience),
      resemblance_(matchup_.characters[other(side_)], settings.resemblance),
      discount_per_frame_(exponential(natural_log(settings.discount) / frames_per_second)) {}

void Imagination::observe(Random& random) {
  const State& shown = timeline_.known();
  const int before = std::exchange(last_shown_, shown.frame);
  chronicle_.show(shown);
  impatience_.observe(shown);
  habits_ = &habit_model_.habits(random);
  if (before < 0 || shown.frame != before + 1) return;
  const Side foe = other(side_);
  const std::optional<Action> chosen = choice_between(chronicle_.at(before), shown, foe);
  if (!chosen) return;
  chronicle_.believe(foe, before, belief_);
  const Situation believed = situation_of(belief_.state, matchup_, foe);
  // Walks and guards are left out: they are also how specials are entered.
  if (!shown.fighters[foe].control) {
    resemblance_.weigh(*chosen, intuition_.of(belief_, foe).chances,
                       habits_->decks[believed.index()]);
  }
  habit_model_.observe(chronicle_.at(before), shown, matchup_, believed);
}

int Imagination::enter_world(std::uint64_t seed) {
  world_ = seed;
  const State& shown = timeline_.known();
  const Fighter& foe = shown.fighters[other(side_)];
  their_present_move_ =
      foe.control ? MoveEntry(foe.action, Random(seed).below(Habits::hold_frames)) : MoveEntry();
  int disagreement = 0;
  for (int frame = shown.frame; frame < timeline_.next_frame(); ++frame) {
    PerSide<Key> keys{};
    keys[side_] = timeline_.own_key(frame);
    keys[other(side_)] = their_key(their_present_move_, frame);
    chronicle_.imagine(frame, keys);
    if (timeline_.control_after(frame) == !chronicle_.at(frame + 1).fighters[side_].control)
      disagreement += frame + 1 == timeline_.next_frame() ? present_weight : 1;
  }
  // The server called us, so the round is not over.
  return disagreement +
         (round_over(chronicle_.at(timeline_.next_frame()), matchup_) ? present_weight : 0);
}

double Imagination::try_move(MoveEntry move) {
  const int start = timeline_.next_frame();
  const Character& character = matchup_.characters[side_];
  MoveEntry theirs = their_present_move_;
  double worth = 0;
  double discount = 1;
  for (int frame = start; frame < start + longest_rollout; ++frame) {
    const State& state = chronicle_.at(frame);
    if (round_over(state, matchup_)) {
      const std::optional<Side> winner = result_of(state, matchup_).winner();
      return worth + discount * (!winner           ? 0
                                 : winner == side_ ? settings_.victory
                                                   : -settings_.victory);
    }
    if (is_choosing(side_, move, frame)) {
      // The network was trained on such moments alone, so only there is its value to be trusted.
      if (frame >= start + settings_.frames) return worth + discount * prospects(state);
      const Policy::Opinion& opinion = intuition_.of(belief_, side_);
      Random dice = dice_for(world_, side_, frame);
      move = MoveEntry(gym_actions[draw_weighted(opinion.chances, dice)],
                       belief_.state.fighters[side_], character);
    }
    PerSide<Key> keys{};
    keys[side_] = move.key(state.fighters[side_], character, frame);
    keys[other(side_)] = their_key(theirs, frame);
    chronicle_.imagine(frame, keys);
    worth += discount * (standing(chronicle_.at(frame + 1)) - standing(state));
    discount *= discount_per_frame_;
  }
  return worth;
}

bool Imagination::is_choosing(Side side, const MoveEntry& move, int frame) {
  const Character& character = matchup_.characters[side];
  if (!move.is_over() || !can_choose(chronicle_.at(frame).fighters[side], character)) return false;
  chronicle_.believe(side, frame, belief_);
  const Fighter& self = belief_.state.fighters[side];
  const bool stopped_unseen = !self.control && character[self.action].control;
  return !stopped_unseen && can_choose(self, character);
}

Key Imagination::their_key(MoveEntry& move, int frame) {
  const Side foe = other(side_);
  const Character& character = matchup_.characters[foe];
  if (is_choosing(foe, move, frame))
    move = MoveEntry(their_choice(dice_for(world_, foe, frame)), belief_.state.fighters[foe],
                     character);
  return move.key(chronicle_.at(frame).fighters[foe], character, frame);
}

Action Imagination::their_choice(Random dice) {
  const Side foe = other(side_);
  if (resemblance_.follows_network(dice))
    return resemblance_.draw(intuition_.of(belief_, foe).chances, dice);
  Pilot pilot{.dice = static_cast<std::uint32_t>(dice.next())};
  pilot.choose({.habits = habits_}, matchup_.characters[foe],
               situation_of(belief_.state, matchup_, foe).index(),
               belief_.state.fighters[foe].energy);
  return pilot.move.action;
}

// The network is shown the true state, or it would miss a blow that is on its way but unseen.
double Imagination::prospects(const State& state) {
  belief_.state = state;
  belief_.surprising_frames = belief_.their_free_frames = 0;
  return settings_.foresight * intuition_.of(belief_, side_).value -
         impatience_.cost_of_distance(state);
}

double Imagination::standing(const State& state) const {
  const auto hp = [&](Side side) {
    return matchup_.knockouts ? std::max(state.fighters[side].hp, 0) : state.fighters[side].hp;
  };
  return settings_.defence * hp(side_) - hp(other(side_));
}

}  // namespace icebreaker
