// An anytime search over plans of three moves.
//
// Moves are simultaneous, and the search treats the opponent as chance: every plan is played on
// the same determinizations with the same dice, and judged by its mean. Plans are bred on one batch
// of determinizations; then the best are raced on more and more, by successive halving (Karnin,
// Koren and Somekh, 2013), so that a lucky plan does not win.
#pragma once

#include "agents/action_list.hpp"
#include "agents/plans/plan_evaluation.hpp"
#include "agents/prediction/determinizations.hpp"

namespace icebreaker {

using Plan = std::array<Move, 3>;

class PlanOptimiser {
 public:
  struct Problem {
    const Determinizations& determinizations;
    const PerSide<const Habits*> habits;
    const PlanEvaluation& evaluation;
    const Deadline& deadline;
    Plan incumbent;  // What is left of the last plan.
  };

  // The rules must outlive this. `rollouts` counts single games, not batches.
  PlanOptimiser(const BatchRules& rules, Side side, int rollouts, std::uint64_t seed);

  Plan search(const Problem& problem);

 private:
  struct Candidate {
    Plan plan;
    double total = 0;
    int batches = 0;

    [[nodiscard]] double mean() const { return total / batches; }
  };

  void try_each_first_move(const Problem& problem);
  void breed(const Problem& problem);
  void race(const Problem& problem);

  void sort_best_first();
  [[nodiscard]] bool may_add(const Problem& problem) const;
  void add(const Plan& plan, const Problem& problem);
  void evaluate(Candidate& candidate, int batches, const Problem& problem);
  Plan mutated(Plan plan, const Problem& problem);
  Move random_move(const Problem& problem);
  Move move_of(Action action);

  const Matchup& matchup_;
  Batch scratch_;
  std::vector<Candidate> candidates_;  // Best first.
  std::array<ActionList, 2> options_;  // On the ground, and in the air.
  Random random_;
  Side side_;
  int budget_;  // In batches.
  int spent_ = 0;
};

}  // namespace icebreaker
