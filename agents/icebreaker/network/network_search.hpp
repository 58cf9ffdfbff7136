// One step of policy improvement, at each choice.
//
// The network proposes moves. They are raced over determinizations of the hidden frames by
// successive halving, and each is judged by its mean value plus the logarithm of its prior, as in
// Gumbel AlphaZero (Danihelka and others, 2022). With noise on the prior, the result is a mixed
// strategy.
#pragma once

#include "agents/icebreaker/network/rollout_model.hpp"
#include "agents/icebreaker/search.hpp"
#include "agents/search/halving.hpp"

namespace icebreaker {

class NetworkSearch : public Search {
 public:
  struct Settings {
    explicit Settings(Parameters& parameters);

    int simulations;
    int candidates;
    double prior_weight;
    double mismatch_prior_weight;
    double gumbel_scale;
    double value_shrinkage;
    RolloutModel::Settings rollout_model;
  };

  // The timeline, the policy and the model must outlive this.
  NetworkSearch(const Timeline& timeline, const Policy& policy, HabitModel& their_habits,
                const Settings& settings, Random random);

  Key decide(const Deadline& deadline) override;

 private:
  struct Candidate {
    Action action;
    double prior;  // In HP.
    double total = 0;
  };

  Action choose(const Deadline& deadline);
  void propose();
  bool draw_determinizations(std::size_t wanted, const Deadline& deadline);
  void race(const Halving& halving, const Deadline& deadline);
  void rank(std::size_t played);

  const Timeline& timeline_;
  Settings settings_;
  Random random_;
  MoveRunner runner_;
  RolloutModel rollout_model_;
  std::vector<Candidate> candidates_;  // Best first.
  std::vector<std::uint64_t> seeds_;
};

}  // namespace icebreaker
