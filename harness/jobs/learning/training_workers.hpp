// Rank 0's charge of a training run's threads and ranks, and what the other ranks do for it.
#pragma once

#include <map>

#include "harness/jobs/learning/parallel_games.hpp"
#include "harness/jobs/learning/ppo_learner.hpp"

namespace icebreaker {

// Every call may throw InputError, for any rank.
class TrainingWorkers {
 public:
  explicit TrainingWorkers(const Workers& workers) : team_(workers) {}

  [[nodiscard]] const Team& team() const { return team_; }

  // As play_training_games().
  std::vector<Rounds> play(std::span<const TrainingGame> orders) { return play(orders, nullptr); }

  // Gives the other ranks a copy of the learner, in place of any that they have. The next two
  // calls are about that one.
  void share(const PpoLearner& learner) const;
  // `present` is the learner's policy. The other ranks keep the steps of their rounds to learn
  // from, so here those have only their margins.
  std::vector<Rounds> play_to_learn(std::span<const TrainingGame> orders, const Policy& present) {
    return play(orders, &present);
  }
  // From what that returned.
  PpoLearner::Update update(PpoLearner& learner, std::span<const Rounds> played,
                            const PpoLearner::Settings& settings);

 private:
  std::vector<Rounds> play(std::span<const TrainingGame> orders, const Policy* present);
  Json policies_json(std::span<const TrainingGame> orders, const Policy* present);
  [[nodiscard]] Json games_json(std::span<const TrainingGame> orders, std::span<const int> chosen,
                                const Policy* present) const;

  Team team_;
  // Those that the other ranks have, with their numbers. Each is sent only once.
  std::map<std::weak_ptr<const Policy>, int, std::owner_less<>> sent_policies_;
  int policies_numbered_ = 0;
};

// On the other ranks, for Cluster::serve().
class TrainingHost {
 public:
  Json answer(const Json& request);

 private:
  Json play(const Json& request, Team& team);

  std::map<int, std::shared_ptr<const Policy>> policies_;
  std::unique_ptr<PpoLearner> learner_;
  std::vector<Rounds> played_;
};

}  // namespace icebreaker
