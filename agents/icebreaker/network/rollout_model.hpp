// Rollouts in which both sides see 15 frames late, as they really do.
//
// We follow the network. The opponent follows it too, from its own seat, as far as the network has
// foretold its moves so far; otherwise it follows its habits. Either way it reacts only to what it
// could have seen.
#pragma once

#include "agents/icebreaker/network/evaluation_cache.hpp"
#include "agents/icebreaker/network/opponent_mixture.hpp"
#include "agents/icebreaker/network/stall_penalty.hpp"
#include "agents/parameters.hpp"
#include "agents/prediction/habit_model.hpp"
#include "agents/prediction/state_history.hpp"
#include "agents/prediction/timeline.hpp"

namespace icebreaker {

class RolloutModel {
 public:
  struct Settings {
    explicit Settings(Parameters& parameters);

    int rollout_frames;
    OpponentMixture::Settings mixture;
    double discount;
    double value_weight;
    double own_hp_weight;
    double win_bonus;
    double stall_penalty;
  };

  // The timeline, the policy and the model must outlive this.
  RolloutModel(const Timeline& timeline, const Policy& policy, HabitModel& their_habits,
               const Settings& settings);

  // Learns from the frame just shown. Call it on every frame.
  void observe(Random& random);

  // Fills in the hidden frames. The same seed gives the same determinization. Returns how badly it
  // disagrees with our control flag.
  int determinize(std::uint64_t seed);
  // What beginning this move now is worth in that determinization, in HP.
  double try_move(MoveEntry move);

  const Policy::Opinion& evaluate(const Forecast& belief) { return cache_.of(belief, side_); }
  [[nodiscard]] double policy_match() const { return mixture_.policy_match(); }

 private:
  // What a side chooses from on this frame, until the next call. Null if it has no choice.
  const Forecast* belief_if_choosing(Side side, const MoveEntry& move, int frame);
  Key their_key(MoveEntry& move, int frame);
  Action their_choice(const Forecast& belief, Random dice);
  double leaf_value(const State& state);
  [[nodiscard]] double weighted_lead(const State& state) const;

  const Timeline& timeline_;
  const Matchup& matchup_;
  HabitModel& habit_model_;
  const Habits* habits_ = nullptr;
  Settings settings_;
  Side side_;
  StateHistory history_;
  EvaluationCache cache_;
  StallPenalty stall_penalty_;
  OpponentMixture mixture_;
  Forecast belief_;
  double discount_per_frame_;
  int last_shown_ = -1;
  std::uint64_t determinization_ = 0;
  MoveEntry their_present_move_;
};

}  // namespace icebreaker
