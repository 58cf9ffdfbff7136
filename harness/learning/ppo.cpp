#include "harness/learning/ppo.hpp"

#include <cmath>

#include "agents/neural/present_observation.hpp"
#include "agents/portable_math.hpp"
#include "harness/support/parallel.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int most_snapshots = 24;
constexpr int lessons_per_snapshot = 25;
// What is left of the learning rate, and of the entropy bonus, at the end of a run.
constexpr double final_rate_share = 0.05;
constexpr double final_bonus_share = 0.4;

Weights starting_weights(const Course& course, const PpoSettings& settings) {
  if (course.start) {
    if (Policy(*course.start, "--from").has_value()) return *course.start;
    throw InputError("The weights in --from have no value output. Give weights that PPO trained.");
  }
  const Layers shapes = perceptron(
      {present_observation_size, settings.first_width, settings.second_width, action_count + 1});
  return {to_text(observation_names[static_cast<int>(Observation::present)]),
          to_text(stepping_names[static_cast<int>(Stepping::moves)]),
          backend().initialised(shapes, course.seed)};
}

class PpoTrainer : public Trainer {
 public:
  PpoTrainer(const Course& course, const PpoSettings& settings)
      : course_(course),
        settings_(settings),
        start_(starting_weights(course, settings)),
        learner_(backend().ppo(start_.layers)) {}

  std::int64_t advance(std::uint64_t seed, double done, Curves& curves) override {
    const auto policy = std::make_shared<const Policy>(weights(), "The policy");
    const std::vector<Played> games =
        make_in_parallel(settings_.games, course_.jobs,
                         [&](int game) { return play(policy, Random(derive_seed(seed, game))); });
    PpoLearner::Steps steps;
    for (const Played& game : games) {
      for (const Trajectory& round : game.rounds) add_steps(round, settings_, steps);
      if (const auto& name = game.opponent) record_rounds(curves, *name, game.rounds);
      if (const auto& snapshot = game.snapshot) snapshots_[*snapshot].learn_of(game.rounds);
    }
    if (steps.actions.empty())
      throw InputError("The policy never had control. Check the character's motion data.");
    const PpoLearner::Losses losses =
        learner_->update(steps, {settings_.learning_rate * std::lerp(1, final_rate_share, done),
                                 settings_.entropy_bonus * std::lerp(1, final_bonus_share, done),
                                 settings_.clip, settings_.epochs, settings_.batch, seed});
    curves.add("Entropy, nats", "policy", losses.entropy);
    curves.add("Error of the value, HP", "root mean square",
               hp_per_value * std::sqrt(losses.value));
    if (course_.self_play && lessons_++ % lessons_per_snapshot == 0) take_snapshot(Random(seed));
    return std::ssize(steps.actions);
  }

  [[nodiscard]] Weights weights() const override {
    return {start_.observation, start_.actions, learner_->policy()};
  }

  [[nodiscard]] Json save() const override {
    Json snapshots = Json::array();
    for (const Snapshot& snapshot : snapshots_)
      snapshots.push_back({binary_json(snapshot.file.text), snapshot.lost_share});
    return {{"learner", binary_json(learner_->save())},
            {"lessons", lessons_},
            {"snapshots", std::move(snapshots)}};
  }

  void load(const Json& saved) override {
    learner_->load(bytes_of(saved.at("learner")));
    lessons_ = saved.at("lessons");
    for (const Json& snapshot : saved.at("snapshots"))
      snapshots_.emplace_back(bytes_of(snapshot.at(0))).lost_share = snapshot.at(1);
  }

 private:
  struct Snapshot {
    explicit Snapshot(std::string bytes)
        : file{"A snapshot", std::move(bytes)}, policy(std::make_shared<Policy>(file)) {}

    void learn_of(std::span<const Trajectory> rounds) {
      constexpr double rate = 0.03;
      for (const Trajectory& round : rounds)
        lost_share = std::lerp(lost_share, round.margin > 0 ? 0 : 1, rate);
    }

    NamedText file;
    std::shared_ptr<const Policy> policy;
    double lost_share = 0.5;  // Of the learner's recent rounds against it.
  };

  struct Played {
    std::vector<Trajectory> rounds;
    std::optional<std::string> opponent;  // None against itself.
    std::optional<int> snapshot;
  };

  [[nodiscard]] Played play(const std::shared_ptr<const Policy>& policy, Random random) const {
    const Sparrer learner{policy, true};
    Sparrer opponent = learner;
    Played played;
    const double draw = random.fraction();
    if (!course_.self_play || draw < settings_.pool_share) {
      opponent = {.entrant = &random.pick(course_.opponents)};
      played.opponent = opponent.entrant->name();
    } else if (draw < settings_.pool_share + settings_.past_share && !snapshots_.empty()) {
      const int snapshot = draw_snapshot(random);
      played = {.opponent = "its past", .snapshot = snapshot};
      opponent = {snapshots_[snapshot].policy};
    }
    const Matchup matchup = draw_matchup(course_.matchups, settings_.rebalanced_share, random);
    played.rounds = spar(learner, opponent, matchup, random.next());
    return played;
  }

  // Prioritised fictitious self-play: those that still beat us are met most.
  int draw_snapshot(Random& random) const {
    constexpr double least_weight = 0.02;
    std::vector<double> weights(snapshots_.size());
    std::ranges::transform(snapshots_, weights.begin(), [](const Snapshot& s) {
      return least_weight + s.lost_share * s.lost_share;
    });
    return draw_weighted(weights, random);
  }

  void take_snapshot(Random random) {
    if (snapshots_.size() == most_snapshots)
      snapshots_.erase(snapshots_.begin() + random.below(most_snapshots));
    snapshots_.emplace_back(weights_bytes(weights()));
  }

  const Course& course_;
  PpoSettings settings_;
  Weights start_;
  std::unique_ptr<PpoLearner> learner_;
  std::vector<Snapshot> snapshots_;
  std::int64_t lessons_ = 0;
};

}  // namespace

PpoSettings::PpoSettings(Parameters& p)
    : first_width(p.count("first_width", 192, {8, 1024}, "units in the first hidden layer")),
      second_width(p.count("second_width", 128, {8, 1024}, "units in the second")),
      games(p.count("games", 12, {1, 1024}, "games between updates")),
      epochs(p.count("epochs", 2, {1, 20}, "passes over those games")),
      batch(p.count("batch", 1024, {16, 65536}, "steps to a gradient")),
      learning_rate(
          p.weight("learning_rate", 0.001, {1e-6, 0.1}, "at the start; it falls to a twentieth")),
      entropy_bonus(
          p.weight("entropy_bonus", 0.025, {0, 1}, "at the start; it falls to two fifths")),
      clip(p.weight("clip", 0.2, {0.01, 1}, "how far an update may move an action's chance")),
      discount(p.weight("discount", 0.8, {0.01, 1}, "what is left of a reward a second later")),
      gae_lambda(p.weight("gae_lambda", 0.85, {0, 1}, "the lambda of advantage estimation")),
      win_bonus(p.weight("win_bonus", 60, {0, 1000}, "HP that winning the round is worth")),
      past_share(p.weight("past_share", 0.3, {0, 1}, "share of games against past snapshots")),
      pool_share(
          p.weight("pool_share", 0.02, {0, 1}, "share of games against the pool, which are slow")),
      rebalanced_share(
          p.weight("rebalanced_share", 0.5, {0, 1}, "share of games with perturbed motion data")),
      own_hp_weight(p.weight("own_hp_weight", 1, {0, 2},
                             "HP of theirs that one of ours is worth; low to speedrun")) {}

void add_steps(const Trajectory& round, const PpoSettings& settings, PpoLearner::Steps& steps) {
  steps.observations.insert(steps.observations.end(), round.observations.begin(),
                            round.observations.end());
  const std::size_t first = steps.actions.size();
  for (const Trajectory::Step& step : round.steps) {
    steps.masks.insert(steps.masks.end(), step.mask.begin(), step.mask.end());
    steps.actions.push_back(step.action);
    steps.chances.push_back(step.chance);
  }
  steps.advantages.resize(steps.actions.size());
  steps.returns.resize(steps.actions.size());
  double next_value = std::clamp(round.margin, -1, 1) * settings.win_bonus / hp_per_value;
  double advantage = 0;
  for (std::size_t i = round.steps.size(); i-- > 0;) {
    const Trajectory::Step& step = round.steps[i];
    const double discount =
        std::pow(settings.discount, static_cast<double>(step.frames) / frames_per_second);
    const double reward = step.gain + (1 - settings.own_hp_weight) * step.taken;
    advantage = reward / hp_per_value + discount * (next_value + settings.gae_lambda * advantage) -
                step.value;
    steps.advantages[first + i] = static_cast<float>(advantage);
    steps.returns[first + i] = static_cast<float>(advantage + step.value);
    next_value = step.value;
  }
}

std::unique_ptr<Trainer> make_ppo_trainer(const Course& course, const PpoSettings& settings) {
  return std::make_unique<PpoTrainer>(course, settings);
}

}  // namespace icebreaker
