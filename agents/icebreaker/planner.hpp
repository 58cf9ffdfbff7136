// Plays by plans of three moves, searched anew on every frame on the vector simulator. It needs no
// network, and is at its best against an opponent that does not react, such as MctsAi.
#pragma once

#include "agents/icebreaker/mcts_reader.hpp"
#include "agents/icebreaker/plan_search.hpp"
#include "agents/icebreaker/searcher.hpp"
#include "agents/prediction/current_rules.hpp"
#include "agents/prediction/habit_model.hpp"

namespace icebreaker {

class Planner : public Searcher {
 public:
  struct Settings {
    explicit Settings(Parameters& parameters);

    int rollouts;
    int guesses;
    int horizon;
    HabitModel::Settings own_habits;
  };

  // The timeline and the model must outlive this. `reading` is MctsReader's share.
  Planner(const Timeline& timeline, HabitModel& their_habits, const Settings& settings,
          const Values& values, double reading, Random random);

  Key decide(const Deadline& deadline) override;

 private:
  void learn(const Deadline& deadline);
  [[nodiscard]] bool may_act_soon() const;
  Key follow_plan();
  [[nodiscard]] const Character& character() const { return timeline_.matchup().characters[side_]; }

  const Timeline& timeline_;
  Side side_;
  Random random_;
  CurrentRules rules_;
  Guesses guesses_;
  PlanSearch search_;
  Evaluation evaluation_;
  HabitModel own_habits_;
  PerSide<HabitModel*> models_;
  MctsReader reader_;
  State last_known_;
  Plan plan_{resting_move, resting_move, resting_move};
  std::optional<Key> opening_key_;  // Searched for once, and repeated through the break.
};

}  // namespace icebreaker
