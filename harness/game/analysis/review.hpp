// The champion's opinion of a game: who was ahead, and which decisions cost most.
#pragma once

#include <map>
#include <set>

#include "agents/formats/json_file.hpp"
#include "agents/icebreaker/icebreaker.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/game/analysis/reenactment.hpp"
#include "harness/game/analysis/replay_check.hpp"

namespace icebreaker {

struct CostlyDecision {
  int frame = 0;  // Counted through the file.
  int round = 1;
  int round_frame = 0;
  Action played = Action::stand;
  Action better = Action::stand;
  double cost = 0;        // In HP, expected from what the player could see.
  double least_cost = 0;  // Allowing for the noise of the rollouts.
};

struct Review {
  static constexpr int frames_per_estimate = 6;

  // P1's lead in HP, with what the next seconds should bring. One for every few frames that match.
  std::vector<int> lead;
  PerSide<std::vector<CostlyDecision>> decisions;  // Costliest first.
  bool has_decisions = false;                      // They were looked for.
  int uncounted_frames = 0;                        // After the simulator stopped matching.
};

// The same replay always gets the same review.
class Reviewer {
 public:
  // Reads the champion's shipped network.
  Reviewer();

  // Without decisions, which take a hundred times as long.
  [[nodiscard]] Review glance(const OpenedReplay& opened) const;
  [[nodiscard]] Review review(const OpenedReplay& opened, const Verdict& verdict) const;

 private:
  [[nodiscard]] std::vector<CostlyDecision> costliest(const OpenedReplay& opened,
                                                      const Verdict& verdict, const Review& review,
                                                      Side side) const;
  // Those at these frames for which the champion has a better move.
  [[nodiscard]] std::vector<CostlyDecision> judge(const Reenactment& game, const Verdict& verdict,
                                                  const std::set<int>& frames,
                                                  const std::map<int, Action>& routed,
                                                  NetworkSearch::Scrutiny scrutiny) const;

  NetworkJudgement judgement_;
};

Json review_json(const Review& review);
Table decisions_table(const Review& review, const PerSide<std::string>& names);

}  // namespace icebreaker
