// One step of policy improvement, at each choice.
//
// The network proposes moves. They are raced over determinizations of the hidden frames by
// successive halving, and each is judged by its mean value plus the logarithm of its prior, as in
// Gumbel AlphaZero (Danihelka and others, 2022). With noise on the prior, the result is a mixed
// strategy.
//
// It ponders: when a choice can be foreseen, the idle frames before it each run a phase of the
// race. If a frame shown meanwhile changes the forecast, a shorter race begins in its place.
//
// Where the router knows a combo, there is no race.
#pragma once

#include "agents/icebreaker/network/rollout_model.hpp"
#include "agents/icebreaker/routes/router.hpp"
#include "agents/icebreaker/strength/lapses.hpp"
#include "agents/search/halving.hpp"

namespace icebreaker {

struct SearchEffort {
  std::int64_t rollouts = 0;
  std::int64_t evaluations = 0;  // By the network.
};

class NetworkSearch {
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

  // The timeline, the networks and the model must outlive this.
  NetworkSearch(const Timeline& timeline, const SearchNetworks& networks, HabitModel& their_habits,
                const Settings& settings, const Router::Settings& routes, Random random);

  // Call it on every frame, once the timeline has been shown it.
  Key decide(const Deadline& deadline, const Handicap& handicap = {});
  [[nodiscard]] std::string explain() const;
  // The probabilities are Gumbel AlphaZero's improved policy, among the proposed moves.
  [[nodiscard]] std::optional<MoveEstimates> estimates() const;

  // For reviewing another player's game: watch() on every frame, in place of decide().
  struct Scrutiny {
    int races = 1;
    int batches = 1;  // Of fresh determinizations, since a race flatters its winner.
  };
  struct Advice {
    Action move;
    std::vector<double> gains;  // In HP over the move that was played: the mean of each batch.
  };
  void watch() { rollout_model_.observe(random_); }
  // `routed` is the move of the route that it would have been following. Nothing if it might have
  // made the played move itself, or if that keeps a combo going.
  std::optional<Advice> advise(const Forecast& forecast, Action played,
                               std::optional<Action> routed, Scrutiny scrutiny);

  [[nodiscard]] SearchEffort effort() const { return {rollouts_, rollout_model_.evaluations()}; }

 private:
  enum class Chooser : std::uint8_t { none, race, router, lapse };
  struct Candidate {
    Action action;
    double prior;  // In HP.
    double total = 0;
    double chance = 0;  // To the network.
  };
  struct Dropped {
    Action action;
    double deficit;  // In HP, behind the leader of the time, who had had the same rollouts.
  };

  bool sees_a_new_move_in_time();
  Action next_move(const Deadline& deadline);
  [[nodiscard]] int simulations() const;
  Action choose(const Forecast& forecast, const Deadline& deadline);
  std::vector<double> gains_of(const Forecast& forecast, Action move, Action played, int batches,
                               std::optional<double> sure_damage);
  void search(const ComingChoice& choice, const Deadline& deadline);
  [[nodiscard]] bool is_racing_for(const Forecast& forecast) const;
  void begin_race(const Forecast& forecast, int budget);
  void propose(const Forecast& forecast, bool searches);
  void race(const Forecast& forecast, int last_phase, const Deadline& deadline);
  void draw_determinizations(std::size_t wanted, const Deadline& deadline);
  void try_candidates(const Forecast& forecast, std::span<const std::uint64_t> seeds);
  void keep_best(int count);
  void rank();
  // In HP.
  [[nodiscard]] double deficit(const Candidate& candidate) const;
  [[nodiscard]] double prior_weight() const;
  // The two parts of a candidate's score, in HP.
  [[nodiscard]] double preference(const Candidate& candidate) const;
  [[nodiscard]] double outcome(const Candidate& candidate) const;

  const Timeline& timeline_;
  Settings settings_;
  Random random_;
  MoveRunner runner_;
  RolloutModel rollout_model_;
  Router router_;
  Lapses lapses_;
  Handicap handicap_;
  ComingChoice coming_;
  std::int64_t rollouts_ = 0;
  Chooser chooser_ = Chooser::none;        // On the last frame.
  Action their_action_ = Action::neutral;  // Likewise.

  // The race.
  bool racing_ = false;  // It was run on the last frame, and is not over.
  Forecast raced_for_;
  Halving halving_{0, 1};
  int phase_ = 0;
  int played_ = 0;                     // Rollouts of each candidate that is left.
  std::vector<Candidate> candidates_;  // Best first.
  boost::container::static_vector<Dropped, action_count> dropped_;
  std::vector<std::uint64_t> seeds_;
};

}  // namespace icebreaker
