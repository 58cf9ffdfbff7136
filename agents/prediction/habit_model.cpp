#include "agents/prediction/habit_model.hpp"

#include <numeric>

namespace icebreaker {
namespace {

void add(HabitModel::Tally& sum, const HabitModel::Tally& part) {
  for (int action = 0; action < action_count; ++action) {
    sum.chosen[action] += part.chosen[action];
    sum.affordable[action] += part.affordable[action];
  }
}

ActionWeights rates(const HabitModel::Tally& tally, const ActionWeights& borrowed,
                    float prior_strength) {
  ActionWeights result{};
  for (int action = 0; action < action_count; ++action) {
    result[action] = (tally.chosen[action] + prior_strength * borrowed[action]) /
                     (tally.affordable[action] + prior_strength);
  }
  return result;
}

}  // namespace

// Systematic sampling: each action gets its share of cards, rounded up or down by chance.
void deal_deck(const ActionWeights& weights, std::span<Action, Habits::deck_size> deck,
               Random& random) {
  const double cards_per_weight =
      Habits::deck_size / std::accumulate(weights.begin(), weights.end(), 0.0);
  double cards = 0.01 + 0.98 * random.fraction();  // Clear of both ends, whatever the rounding.
  int dealt = 0;
  for (const Action action : all_actions) {
    cards += weights[index_of(action)] * cards_per_weight;
    for (; dealt < static_cast<int>(cards); ++dealt) deck[dealt] = action;
  }
}

std::optional<Action> choice_between(const State& before, const State& after, Side side) {
  const Fighter& was = before.fighters[side];
  const Fighter& now = after.fighters[side];
  const bool chose = was.control || (was.confirmed && now.action != was.action && !now.control);
  if (after.frame != before.frame + 1 || !chose ||
      !can_be_asked_for(now.action, was.stance == Stance::air))
    return std::nullopt;
  return now.action;
}

HabitModel::HabitModel(const Matchup& matchup, Side side, const Settings& settings)
    : settings_(settings),
      prior_(sensible_habits(matchup, side, settings.randomness)),
      side_(side) {}

void HabitModel::observe(const State& before, const State& after, const Matchup& matchup,
                         Situation believed) {
  const Fighter& was = before.fighters[side_];
  const Fighter& now = after.fighters[side_];
  const Character& character = matchup.characters[side_];
  const bool changed = now.action != was.action;
  if (!choice_between(before, after, side_)) return;

  const Choice choice{believed.index(), was.energy, now.action};
  constexpr float one_frame = 1.0F / Habits::hold_frames;
  if (changed && command_for(now.action).first() != lever::neutral) undecided_.clear();
  if (now.control) {
    if (undecided_.size() == undecided_.capacity()) {
      count(undecided_.front(), one_frame, character);
      undecided_.erase(undecided_.begin());
    }
    undecided_.push_back(choice);
    return;
  }
  for (const Choice& held : undecided_) count(held, one_frame, character);
  undecided_.clear();
  count(choice, 1, character);
}

void HabitModel::count(const Choice& choice, float weight, const Character& character) {
  Tally& tally = tallies_[choice.situation];
  const float kept = 1 - weight * static_cast<float>(1 - settings_.retention);
  for (int action = 0; action < action_count; ++action) {
    if (character.motions[action].cost() > choice.energy && action != index_of(choice.action))
      continue;
    tally.chosen[action] *= kept;
    tally.affordable[action] = tally.affordable[action] * kept + weight;
  }
  tally.chosen[index_of(choice.action)] += weight;
  unused_weight_ += weight;
}

void HabitModel::restore(const Tallies& tallies) {
  tallies_ = tallies;
  unused_weight_ = 1;
}

const Habits& HabitModel::habits(Random& random) {
  if (unused_weight_ >= 1) {
    deal_decks(false, random);
    deal_decks(true, random);
    unused_weight_ = 0;
  }
  return habits_;
}

void HabitModel::deal_decks(bool airborne, Random& random) {
  const auto index = [&](int foe, int range) {
    return Situation{airborne, static_cast<Situation::Foe>(foe), range}.index();
  };
  std::array<Tally, Situation::ranges> by_range{};
  Tally overall;
  for (int range = 0; range < Situation::ranges; ++range) {
    for (int foe = 0; foe < Situation::foe_states; ++foe)
      add(by_range[range], tallies_[index(foe, range)]);
    add(overall, by_range[range]);
  }
  // A wider view says less about this situation, so it takes more of it to outweigh the prior.
  const auto prior_strength = static_cast<float>(settings_.prior_strength);
  constexpr float overall_discount = 4;
  for (int range = 0; range < Situation::ranges; ++range) {
    for (int foe = 0; foe < Situation::foe_states; ++foe) {
      const int situation = index(foe, range);
      const ActionWeights anywhere =
          rates(overall, prior_[situation], prior_strength * overall_discount);
      const ActionWeights at_range = rates(by_range[range], anywhere, prior_strength);
      deal_deck(rates(tallies_[situation], at_range, prior_strength), habits_.decks[situation],
                random);
    }
  }
}

}  // namespace icebreaker
