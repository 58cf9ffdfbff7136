#include "agents/icebreaker/planner.hpp"

#include <algorithm>

namespace icebreaker {
namespace {

// Planning starts this long before control returns, so that a motion can be entered in time.
constexpr int planning_lead = Pilot::lead_frames + 1;

}  // namespace

Planner::Settings::Settings(Parameters& p)
    : rollouts(p.count("rollouts", 4096, {32, 1 << 18},
                       "rollouts of plans a frame, unless the deadline comes first")),
      guesses(p.count("guesses", 256, {32, 2048}, "samples of the frames that the delay hides")),
      horizon(p.count("horizon", 64, {8, 240}, "frames that a plan is followed for")),
      own_habits{
          p.weight("own_randomness", 0.05, {0, 1}, "how random our own play is after a plan"),
          p.weight("own_caution", 10, {0.5, 200}, "choices of ours that it takes to trust a habit"),
          p.weight("own_retention", 0.99, {0.8, 1},
                   "what is left of our older choices after a new one")} {}

Planner::Planner(const Timeline& timeline, HabitModel& their_habits, const Settings& settings,
                 const Values& values, double reading, Random random)
    : timeline_(timeline),
      side_(timeline.side()),
      random_(random),
      rules_(timeline),
      guesses_(rules_.get(), settings.guesses / Batch::size),
      search_(rules_.get(), side_, settings.rollouts, random_.next()),
      evaluation_(rules_.get().matchup(), side_, values, settings.horizon),
      own_habits_(timeline.matchup(), side_, settings.own_habits),
      models_{&their_habits, &their_habits},
      reader_(timeline, reading) {
  models_[side_] = &own_habits_;
}

Key Planner::decide(const Deadline& deadline) {
  learn(deadline);
  const bool in_break = timeline_.next_frame() == 0;
  if (in_break && opening_key_) return *opening_key_;

  const PerSide<const Habits*> habits{&models_.p1->habits(random_), &models_.p2->habits(random_)};
  guesses_.draw(
      timeline_,
      [&](int frame) -> const Habits& { return reader_.habits_on(frame, *habits[other(side_)]); },
      random_);
  Key answer =
      key_for(resting_lever, key::none, guesses_.examples().front().fighters[side_].facing_right);
  if (may_act_soon()) {
    plan_ = search_.search({guesses_, habits, evaluation_, deadline, plan_});
    answer = follow_plan();
  }
  opening_key_ = in_break ? std::optional(answer) : std::nullopt;
  return answer;
}

void Planner::learn(const Deadline& deadline) {
  rules_.get();
  for (const Side each : both_sides)
    models_[each]->observe(last_known_, timeline_.known(), timeline_.matchup());
  last_known_ = timeline_.known();
  reader_.observe(deadline, random_);
}

bool Planner::may_act_soon() const {
  return timeline_.in_control() ||
         std::ranges::any_of(guesses_.examples(), [&](const State& state) {
           const Fighter& self = state.fighters[side_];
           const Motion& motion = character()[self.action];
           const bool may_cancel =
               self.confirmed && motion.cancel_level >= 0 &&
               motion.frames - self.timer + planning_lead >= motion.cancel_frame;
           // Getting up and landing lead to more waiting, which the search sees for itself.
           return may_cancel || self.timer <= planning_lead;
         });
}

// The guesses may disagree on our facing, or on whether a hit lets us cancel, so they vote.
Key Planner::follow_plan() {
  // Without control a press that comes to nothing costs nothing, so a minority may carry it.
  const int press_votes = timeline_.in_control() ? 1 : 4;
  std::array<int, key::all + 1> votes{};
  KeyPress winner;
  for (const State& state : guesses_.examples()) {
    const KeyPress press =
        next_key(plan_.front().action, state.fighters[side_], character(), timeline_.next_frame());
    votes[press.key] += press.completes ? press_votes : 1;
    if (votes[press.key] >= votes[winner.key]) winner = press;
  }
  if (winner.completes && --plan_.front().frames == 0) {
    std::shift_left(plan_.begin(), plan_.end(), 1);
    plan_.back() = resting_move;
  }
  return winner.key;
}

}  // namespace icebreaker
