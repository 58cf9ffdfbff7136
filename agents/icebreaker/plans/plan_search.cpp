#include "agents/icebreaker/plans/plan_search.hpp"

#include <algorithm>

#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// Planning starts this long before control returns, so that a motion can be entered in time.
constexpr int planning_lead = Pilot::lead_frames + 1;

}  // namespace

PlanSearch::Settings::Settings(Parameters& p)
    : simulations(p.count("plan_simulations", 4096, {32, 1 << 18},
                          "rollouts of plans a frame, unless the deadline comes first")),
      determinizations(p.count("plan_determinizations", 256, {32, 2048},
                               "samples of the frames that the delay hides")),
      rollout_frames(
          p.count("plan_rollout_frames", 64, {8, 240}, "frames that a plan is followed for")),
      own_habits{
          p.weight("own_randomness", 0.05, {0, 1}, "how random our own play is after a plan"),
          p.weight("own_prior_strength", 10, {0.5, 200},
                   "choices of ours that it takes to trust a habit"),
          p.weight("own_retention", 0.99, {0.8, 1},
                   "what is left of our older choices after a new one")} {}

PlanSearch::PlanSearch(const Timeline& timeline, HabitModel& their_habits, const Settings& settings,
                       const PlanWeights& weights, double predicted_share, Random random)
    : timeline_(timeline),
      side_(timeline.side()),
      random_(random),
      rules_(timeline),
      determinizations_(rules_.get(), settings.determinizations / Batch::size),
      optimiser_(rules_.get(), side_, settings.simulations, random_.next()),
      evaluation_(rules_.get().matchup(), side_, weights, settings.rollout_frames),
      own_habits_(timeline.matchup(), side_, settings.own_habits),
      models_{&their_habits, &their_habits},
      predictor_(timeline, predicted_share) {
  models_[side_] = &own_habits_;
}

Key PlanSearch::decide(const Deadline& deadline) {
  learn(deadline);
  begun_.reset();
  const bool in_break = timeline_.next_frame() == 0;
  if (in_break && opening_key_) return *opening_key_;

  const PerSide<const Habits*> habits{&models_.p1->habits(random_), &models_.p2->habits(random_)};
  determinizations_.draw(
      timeline_,
      [&](int frame) -> const Habits& {
        return predictor_.habits_on(frame, *habits[other(side_)]);
      },
      random_);
  Key answer = key_for(resting_lever, key::none,
                       determinizations_.examples().front().fighters[side_].facing_right);
  if (may_act_soon()) {
    plan_ = optimiser_.search({determinizations_, habits, evaluation_, deadline, plan_});
    answer = follow_plan();
  }
  opening_key_ = in_break ? std::optional(answer) : std::nullopt;
  return answer;
}

std::string PlanSearch::explain() const {
  if (!begun_) return {};
  const auto& [first, second, third] = *begun_;
  return concat(name_of(first.action), " begins the best plan\n  Then ", name_of(second.action),
                "\n  Then ", name_of(third.action));
}

void PlanSearch::learn(const Deadline& deadline) {
  rules_.get();
  for (const Side each : both_sides)
    models_[each]->observe(last_known_, timeline_.known(), timeline_.matchup());
  last_known_ = timeline_.known();
  predictor_.observe(deadline, random_);
}

bool PlanSearch::may_act_soon() const {
  return timeline_.in_control() ||
         std::ranges::any_of(determinizations_.examples(), [&](const State& state) {
           const Fighter& self = state.fighters[side_];
           // Getting up and landing lead to more waiting, which the search sees for itself.
           return self.may_cancel(0, character(), planning_lead) || self.timer <= planning_lead;
         });
}

// The determinizations may disagree on our facing, or on whether a hit lets us cancel, so they
// vote.
Key PlanSearch::follow_plan() {
  // Without control a press that comes to nothing costs nothing, so a minority may carry it.
  const int press_votes = timeline_.in_control() ? 1 : 4;
  std::array<int, key::all + 1> votes{};
  KeyPress winner;
  for (const State& state : determinizations_.examples()) {
    const KeyPress press =
        next_key(plan_.front().action, state.fighters[side_], character(), timeline_.next_frame());
    votes[press.key] += press.completes ? press_votes : 1;
    if (votes[press.key] >= votes[winner.key]) winner = press;
  }
  if (winner.completes) begun_ = plan_;
  if (winner.completes && --plan_.front().frames == 0) {
    std::shift_left(plan_.begin(), plan_.end(), 1);
    plan_.back() = resting_move;
  }
  return winner.key;
}

}  // namespace icebreaker
