// One step of policy improvement, at each choice.
//
// The network proposes moves. They are raced over imagined worlds by successive halving, and each
// is judged by its mean worth plus the logarithm of its prior, as in Gumbel AlphaZero (Danihelka
// and others, 2022). With noise on the prior, the result is a mixed strategy.
#pragma once

#include "agents/icebreaker/halving.hpp"
#include "agents/icebreaker/imagination.hpp"
#include "agents/icebreaker/searcher.hpp"

namespace icebreaker {

class Lookahead : public Searcher {
 public:
  struct Settings {
    explicit Settings(Parameters& parameters);

    int trials;
    int candidates;
    double trust;
    double wariness;
    double mixing;
    double doubt;
    Imagination::Settings imagination;
  };

  // The timeline, the policy and the model must outlive this.
  Lookahead(const Timeline& timeline, const Policy& policy, HabitModel& their_habits,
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
  bool draw_worlds(std::size_t wanted, const Deadline& deadline);
  void race(const Halving& halving, const Deadline& deadline);
  void rank(std::size_t worlds_played);

  const Timeline& timeline_;
  Settings settings_;
  Random random_;
  MoveRunner runner_;
  Imagination imagination_;
  std::vector<Candidate> candidates_;  // Best first.
  std::vector<std::uint64_t> worlds_;
};

}  // namespace icebreaker
