// Plays by plans of three moves, searched anew on every frame on the vector simulator. It needs no
// network, and is at its best against an opponent that does not react, such as MctsAi.
#include <algorithm>

#include "agents/agent_table.hpp"
#include "agents/plans/mcts_predictor.hpp"
#include "agents/plans/plan_optimiser.hpp"
#include "agents/prediction/current_rules.hpp"
#include "agents/prediction/habit_agent.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// Planning starts this long before control returns, so that a motion can be entered in time.
constexpr int planning_lead = Pilot::lead_frames + 1;

constexpr PlanWeights standard_weights{.own_hp_weight = 1,
                                       .discount = 0.85,
                                       .energy = 0.3,
                                       .their_energy = 0.15,
                                       .closeness = 1.5,
                                       .tempo = 0.15,
                                       .cornering = 0.5,
                                       .win_bonus = 100};
constexpr PlanWeights speedrunning_weights{.own_hp_weight = 0.3,
                                           .discount = 0.8,
                                           .energy = 0.3,
                                           .their_energy = 0,
                                           .closeness = 5,
                                           .tempo = 0.15,
                                           .cornering = 1,
                                           .win_bonus = 100};

class PlanSearch {
 public:
  struct Settings {
    explicit Settings(Parameters& parameters);

    int simulations;
    int determinizations;
    int rollout_frames;
    HabitModel::Settings own_habits;
  };

  // The timeline and the model must outlive this. `predicted_share` is MctsPredictor's share.
  PlanSearch(const Timeline& timeline, HabitModel& their_habits, const Settings& settings,
             const PlanWeights& weights, double predicted_share, Random random);

  Key decide(const Deadline& deadline);
  [[nodiscard]] std::string explain() const;

 private:
  void learn(const Deadline& deadline);
  [[nodiscard]] bool may_act_soon() const;
  Key follow_plan();
  [[nodiscard]] const Character& character() const { return timeline_.matchup().characters[side_]; }

  const Timeline& timeline_;
  Side side_;
  Random random_;
  CurrentRules rules_;
  Determinizations determinizations_;
  PlanOptimiser optimiser_;
  PlanEvaluation evaluation_;
  HabitModel own_habits_;
  PerSide<HabitModel*> models_;
  MctsPredictor predictor_;
  State last_known_;
  Plan plan_{resting_move, resting_move, resting_move};
  std::optional<Plan> begun_;       // If the last key began its first move.
  std::optional<Key> opening_key_;  // Searched for once, and repeated through the break.
};

PlanSearch::Settings::Settings(Parameters& p)
    : simulations(p.count("simulations", 4096, {32, 1 << 18},
                          "rollouts on each frame, unless the deadline comes first")),
      determinizations(p.count("determinizations", 256, {32, 2048},
                               "samples of the frames that the delay hides")),
      rollout_frames(p.count("rollout_frames", 64, {8, 240}, "frames that a plan is followed for")),
      own_habits{
          p.weight("own_randomness", 0.05, {0, 1}, "how random our own play is after a plan"),
          p.weight("own_prior_strength", 10, {0.5, 200},
                   "how many of its own choices it must see to trust a habit"),
          p.weight("own_retention", 0.99, {0.8, 1},
                   "the weight that its own older choices keep after each new one")} {}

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

PlanWeights read_weights_for(Parameters& p, bool speedrunning) {
  p.use_in({!speedrunning, speedrunning});
  return speedrunning ? read_plan_weights(p, "speed_", speedrunning_weights)
                      : read_plan_weights(p, "", standard_weights);
}

class PlanAgent : public HabitAgent {
 public:
  PlanAgent(Parameters& p, std::uint64_t seed)
      : HabitAgent(p),
        settings_(p),
        standard_(read_weights_for(p, false)),
        speedrunning_(read_weights_for(p, true)),
        predicted_share_(p.weight("speed_predicted_share", 0.5, {0, 1},
                                  "the share of MctsAi's hidden moves predicted by its own rule")),
        random_(seed) {}

  [[nodiscard]] std::string explain() const override { return search_->explain(); }

 private:
  void begin_search(HabitModel& their_habits, bool speedrunning) override {
    search_ = std::make_unique<PlanSearch>(timeline(), their_habits, settings_,
                                           speedrunning ? speedrunning_ : standard_,
                                           speedrunning ? predicted_share_ : 0, random_);
  }

  Key decide(const Deadline& deadline) override { return search_->decide(deadline); }

  PlanSearch::Settings settings_;
  PlanWeights standard_;
  PlanWeights speedrunning_;
  double predicted_share_;
  Random random_;
  std::unique_ptr<PlanSearch> search_;
};

}  // namespace

std::unique_ptr<Agent> make_plans(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<PlanAgent>(parameters, seed);
}

}  // namespace icebreaker
