// Plays by plans of three moves, searched anew on every frame on the vector simulator. It needs no
// network, and is at its best against an opponent that does not react, such as MctsAi.
#pragma once

#include "agents/icebreaker/plans/mcts_predictor.hpp"
#include "agents/icebreaker/plans/plan_optimiser.hpp"
#include "agents/icebreaker/search.hpp"
#include "agents/prediction/current_rules.hpp"
#include "agents/prediction/habit_model.hpp"

namespace icebreaker {

class PlanSearch : public Search {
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

  Key decide(const Deadline& deadline) override;
  [[nodiscard]] std::string explain() const override;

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

}  // namespace icebreaker
