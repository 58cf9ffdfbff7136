#include "harness/jobs/learning/sac.hpp"

#include <deque>

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Fixed, so that the number of threads does not change the result.
constexpr int games_per_iteration = 4;

// The latest steps, in order, so that a step's next observation is the one after it.
class ReplayBuffer {
 public:
  explicit ReplayBuffer(int capacity) : capacity_(capacity) {}

  [[nodiscard]] std::int64_t size() const { return std::ssize(entries_); }

  void add(const Trajectory& round) {
    for (std::size_t i = 0; i < round.steps.size(); ++i) {
      if (size() == capacity_) entries_.pop_front();
      Entry& entry = entries_.emplace_back(
          Entry{{}, round.steps[i].action, round.steps[i].gain, i + 1 < round.steps.size()});
      std::copy_n(&round.observations[i * data_observation_size], data_observation_size,
                  entry.observation.begin());
    }
  }

  SacLearner::Steps sample(int count, Random& random) const {
    SacLearner::Steps steps;
    for (int i = 0; i < count; ++i) {
      const int at = random.below(static_cast<int>(size()));
      const Entry& entry = entries_[at];
      const Entry& next = entries_[entry.goes_on ? at + 1 : at];
      steps.observations.insert(steps.observations.end(), entry.observation.begin(),
                                entry.observation.end());
      steps.next_observations.insert(steps.next_observations.end(), next.observation.begin(),
                                     next.observation.end());
      steps.actions.push_back(entry.action);
      steps.rewards.push_back(static_cast<float>(entry.gain));
      steps.goes_on.push_back(entry.goes_on ? 1 : 0);
    }
    return steps;
  }

 private:
  struct Entry {
    std::array<float, data_observation_size> observation;
    int action;
    int gain;
    bool goes_on;
  };

  std::deque<Entry> entries_;
  int capacity_;
};

class SacTrainer : public Trainer {
 public:
  SacTrainer(const TrainingSetup& setup, const SacSettings& settings)
      : setup_(setup), settings_(settings), workers_(setup.workers), buffer_(settings.buffer) {
    backend().use_threads(setup.workers.jobs);
    if (settings.warm_up > settings.buffer)
      throw InputError("warm_up is more than buffer, so nothing would be learned. Lower it.");
    const Layers shapes =
        perceptron({data_observation_size, settings.width, settings.width, action_count});
    learner_ = backend().sac(backend().initialised(shapes, setup.seed), derive_seed(setup.seed, 1));
  }

  std::int64_t advance(const Iteration& iteration, Curves& curves) override {
    const TrainingPlayer learner = TrainingPlayer::of(weights(), true);
    std::vector<TrainingGame> orders;
    for (int game = 0; game < games_per_iteration; ++game) {
      Random random(derive_seed(iteration.seed, game));
      orders.push_back({learner,
                        {.entrant = &random.pick(setup_.opponents)},
                        draw_matchup(setup_.matchups, {settings_.rebalanced_share}, random),
                        random.next()});
    }
    const std::vector<Rounds> games = workers_.play(orders);
    std::int64_t steps = 0;
    for (std::size_t game = 0; game < games.size(); ++game) {
      const Rounds& rounds = games[game];
      record_rounds(curves, orders[game].second.entrant->name(), rounds);
      for (const Trajectory& round : rounds) {
        buffer_.add(round);
        steps += std::ssize(round.steps);
      }
    }
    if (steps == 0)
      throw InputError("The policy never had control. Check the character's motion data.");
    if (buffer_.size() >= settings_.warm_up)
      learn(steps / settings_.steps_per_update, Random(iteration.seed), curves);
    return steps;
  }

  [[nodiscard]] Weights weights() const override {
    return {to_text(observation_names[static_cast<int>(Observation::data)]),
            to_text(stepping_names[static_cast<int>(Stepping::long_guards)]), learner_->policy()};
  }
  // The buffer, of up to 600 MB, is not kept. A resumed run warms up again with the saved policy.
  [[nodiscard]] Json save() const override { return binary_json(learner_->save()); }
  void load(const Json& saved) override { learner_->load(bytes_of(saved)); }

 private:
  void learn(std::int64_t updates, Random random, Curves& curves) {
    for (; updates > 0; --updates) {
      throw_if_interrupted();
      const SacLearner::Losses losses =
          learner_->update(buffer_.sample(settings_.batch, random),
                           {settings_.learning_rate, settings_.discount, settings_.temperature,
                            settings_.target_retention});
      curves.add("Entropy, nats", "policy", losses.entropy);
      curves.add("Error of the critics, HP", "root mean square", std::sqrt(losses.critic));
    }
  }

  const TrainingSetup& setup_;
  SacSettings settings_;
  TrainingWorkers workers_;
  ReplayBuffer buffer_;
  std::unique_ptr<SacLearner> learner_;
};

}  // namespace

SacSettings::SacSettings(Parameters& p)
    : width(p.count("width", 256, {8, 1024}, "units in each of the two hidden layers")),
      batch(p.count("batch", 128, {8, 65536}, "steps in each minibatch")),
      buffer(
          p.count("buffer", 1'000'000, {100, 10'000'000}, "steps remembered, at 600 bytes each")),
      warm_up(p.count("warm_up", 10'000, {1, 10'000'000}, "steps before the first update")),
      steps_per_update(p.count("steps_per_update", 4, {1, 64}, "steps played for each update")),
      learning_rate(p.weight("learning_rate", 0.0005, {1e-6, 0.1},
                             "the learning rate of the policy and the critics")),
      discount(p.weight("discount", 0.85, {0, 1}, "the discount factor for each step")),
      temperature(p.weight("temperature", 0.4, {0, 20}, "HP that a nat of entropy is worth")),
      target_retention(p.weight("target_retention", 0.995, {0, 1},
                                "the share of the target critics that each update keeps")),
      rebalanced_share(p.weight("rebalanced_share", 0, {0, 1},
                                "share of games with randomly changed frame data")) {}

std::unique_ptr<Trainer> make_sac_trainer(const TrainingSetup& setup, const SacSettings& settings) {
  return std::make_unique<SacTrainer>(setup, settings);
}

}  // namespace icebreaker
