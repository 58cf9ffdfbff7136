#include "harness/jobs/learning/ppo.hpp"

#include <cmath>
#include <utility>

#include "agents/portable_math.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/learning/passive_players.hpp"
#include "harness/jobs/learning/upgrade_ppo.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int most_snapshots = 24;
constexpr int iterations_per_snapshot = 25;
// What is left of the learning rate, and of the entropy bonus, at the end of a run.
constexpr double final_rate_share = 0.05;
constexpr double final_bonus_share = 0.4;

Weights starting_weights(const TrainingSetup& setup, const PpoSettings& settings) {
  const bool teaches = settings.observation == Observation::prompt;
  const Layers shapes = perceptron({size_of(settings.observation), settings.first_width,
                                    settings.second_width, action_count + 1});
  Weights weights{
      to_text(observation_names[static_cast<int>(settings.observation)]),
      actions_name(
          stepping_names[static_cast<int>(teaches ? Stepping::command_center : Stepping::moves)],
          true)};
  if (!setup.start) {
    weights.layers = with_random_weights(shapes, setup.seed);
    return weights;
  }
  const Policy start(*setup.start, "--from");
  if (!start.has_value())
    throw InputError("The weights in --from have no value output. Give weights that PPO trained.");
  if (!teaches) return *setup.start;
  // The two observations have the same columns.
  if (size_of(start.interface().observation) != size_of(Observation::prompt))
    throw InputError(
        "A network on prompt-1 can start only from one on prompt-1 or present-2, such as "
        "champion.");
  weights.layers = setup.start->layers;
  return weights;
}

// A network that has learned only to win would never try these, and so never find their rewards.
ActionList signature_moves(Archetype archetype) {
  switch (archetype) {
    case Archetype::rushdown: return {Action::dash, Action::forward_walk, Action::stand_guard};
    case Archetype::zoning:
      return {Action::stand_d_df_fa, Action::stand_d_df_fb, Action::back_step, Action::back_jump};
    case Archetype::grappling: return {Action::throw_a, Action::throw_b, Action::forward_walk};
    case Archetype::none: break;
  }
  return {};
}

Observation read_observation(Parameters& p) {
  constexpr std::array kinds{Observation::present_2, Observation::present, Observation::prompt};
  return kinds[p.choice("observation", {"present-2", "present-1", "prompt-1"},
                        "what a new network sees; prompt-1 makes a teacher, even with --from")];
}

class PpoTrainer : public Trainer {
 public:
  // With a target, it meets nobody else.
  PpoTrainer(const TrainingSetup& setup, const PpoSettings& settings,
             std::shared_ptr<TrainingWorkers> workers, std::optional<TrainingPlayer> target = {})
      : setup_(setup),
        settings_(settings),
        workers_(std::move(workers)),
        target_(std::move(target)),
        start_(starting_weights(setup, settings)),
        learner_({settings.optimiser, start_.layers}) {}

  std::int64_t advance(const Iteration& iteration, Curves& curves) override {
    if (!exploiter_is_due()) return teach(iteration, std::nullopt, curves);
    return teach(iteration, train_exploiter(iteration, curves), curves);
  }

  [[nodiscard]] Weights weights() const override {
    return {start_.observation, start_.actions, learner_.policy()};
  }

  [[nodiscard]] Json save() const override {
    Json saved{{"learner", optimiser_json(learner_.state())},
               {"lessons", iterations_},
               {"snapshots", Json::array()}};
    for (const Snapshot& snapshot : snapshots_)
      saved["snapshots"].push_back(
          {binary_json(weights_bytes(*snapshot.player.weights)), snapshot.lost_share});
    return saved;
  }

  void load(const Json& stored) override {
    const Json saved = upgraded_ppo(stored, start_.layers, settings_.optimiser);
    learner_ = PpoLearner(optimiser_from(saved.at("learner")));
    is_shared_ = false;
    iterations_ = saved.at("lessons");
    for (const Json& snapshot : saved.at("snapshots")) {
      const Weights past = parse_weights({"A checkpoint's policy", bytes_of(snapshot.at(0))});
      snapshots_.push_back({TrainingPlayer::rounded(past, false), snapshot.at(1)});
    }
  }

  [[nodiscard]] TrainingCosts costs() const override {
    return {workers_->team().costs(), learner_.multiply_adds(), learner_.gradient_steps()};
  }

 private:
  struct Snapshot {
    void learn_of(const Rounds& rounds) {
      constexpr double rate = 0.03;
      for (const Trajectory& round : rounds)
        lost_share = std::lerp(lost_share, round.margin > 0 ? 0 : 1, rate);
    }

    TrainingPlayer player;
    double lost_share = 0.5;  // Of the learner's recent rounds against it.
  };

  // Only the games can be interrupted, and by then nothing has changed. A newcomer joins the
  // snapshots.
  std::int64_t teach(const Iteration& iteration, const std::optional<TrainingPlayer>& newcomer,
                     Curves& curves) {
    if (!std::exchange(is_shared_, true)) workers_->share(learner_);
    const TrainingPlayer present = TrainingPlayer::rounded(weights(), true);
    const std::vector<TrainingGame> orders = draw_games(present, iteration.seed);
    const std::vector<Rounds> played = workers_->play_to_learn(orders, *present.policy);
    const std::int64_t steps = learn_from(played, iteration, curves);
    record(orders, played, curves);
    if (setup_.self_play && iterations_++ % iterations_per_snapshot == 0)
      add_snapshot(TrainingPlayer::rounded(*present.weights, false), Random(iteration.seed));
    if (newcomer) add_snapshot(*newcomer, Random(~iteration.seed));
    return steps;
  }

  [[nodiscard]] bool exploiter_is_due() const {
    return setup_.self_play && settings_.exploiter_every > 0 &&
           (iterations_ + 1) % settings_.exploiter_every == 0;
  }

  // A copy that learns against the present weights alone, as in AlphaStar's league. It changes
  // nothing here, so an interrupted one is simply trained again.
  [[nodiscard]] TrainingPlayer train_exploiter(const Iteration& iteration, Curves& curves) {
    const TrainingSetup setup{
        .matchups = setup_.matchups, .start = weights(), .seed = iteration.seed};
    PpoTrainer exploiter(setup, settings_, workers_, TrainingPlayer::rounded(weights(), false));
    is_shared_ = false;
    Curves unshown;
    for (int i = 0; i < settings_.exploiter_iterations; ++i) {
      exploiter.teach({derive_seed(iteration.seed, i), iteration.done}, std::nullopt, unshown);
      throw_if_interrupted();
    }
    for (const int margin : exploiter.latest_margins_)
      curves.add(rounds_won_curve, "a new exploiter", margin < 0 ? 100 : 0);
    return TrainingPlayer::rounded(exploiter.weights(), false);
  }

  [[nodiscard]] std::vector<TrainingGame> draw_games(const TrainingPlayer& learner,
                                                     std::uint64_t seed) const {
    std::vector<TrainingGame> orders;
    orders.reserve(static_cast<std::size_t>(settings_.games) * rounds_per_game);
    for (int number = 0; number < settings_.games; ++number) {
      Random random(derive_seed(seed, number));
      TrainingGame order{learner, draw_opponent(learner, random),
                         draw_matchup(setup_.matchups, settings_.variety, random)};
      // A league's rounds are shared out singly. An exploiter's opponent may learn within a game.
      for (int parts = setup_.self_play ? std::exchange(order.matchup.rounds, 1) : 1; parts > 0;
           --parts) {
        order.seed = random.next();
        order.is_coached = Random(~order.seed).fraction() < settings_.coached_share;
        order.coaching = settings_.coaching;
        order.style = settings_.style;
        orders.push_back(order);
      }
    }
    return orders;
  }

  TrainingPlayer draw_opponent(const TrainingPlayer& learner, Random& random) const {
    if (target_) return *target_;
    const double draw = random.fraction();
    if (!setup_.self_play || draw < settings_.pool_share)
      return {.entrant = &random.pick(setup_.opponents)};
    if (draw < settings_.pool_share + settings_.past_share && !snapshots_.empty())
      return snapshots_[draw_snapshot(random)].player;
    if (draw >= 1 - settings_.passive_share) return random.pick(passive_players_);
    return learner;
  }

  void record(std::span<const TrainingGame> orders, std::span<const Rounds> played,
              Curves& curves) {
    latest_margins_.clear();
    for (std::size_t i = 0; i < orders.size(); ++i) {
      const TrainingPlayer& opponent = orders[i].second;
      if (opponent.recorded) continue;  // It met itself.
      record_rounds(curves, name_in_curves(opponent), played[i]);
      for (const Trajectory& round : played[i]) latest_margins_.push_back(round.margin);
      for (Snapshot& snapshot : snapshots_) {
        if (snapshot.player.policy == opponent.policy) snapshot.learn_of(played[i]);
      }
    }
  }

  [[nodiscard]] std::string name_in_curves(const TrainingPlayer& opponent) const {
    if (!opponent.policy) return opponent.entrant->name();
    const bool is_passive =
        std::ranges::count(passive_players_, opponent.policy, &TrainingPlayer::policy) > 0;
    return is_passive ? "a passive player" : "its past";
  }

  std::int64_t learn_from(std::span<const Rounds> played, const Iteration& iteration,
                          Curves& curves) {
    const auto [steps, losses] = workers_->update(
        learner_, played,
        {settings_.learning_rate * std::lerp(1, final_rate_share, iteration.done),
         settings_.entropy_bonus * std::lerp(1, final_bonus_share, iteration.done), settings_.clip,
         settings_.epochs, settings_.batch, ~iteration.seed, settings_.weight_decay,
         settings_.returns(), mask_of(signature_moves(settings_.style.archetype)),
         static_cast<float>(settings_.style.exists()
                                ? settings_.encouragement * std::max(0.0, 1 - 2 * iteration.done)
                                : 0)});
    if (steps == 0)
      throw InputError("The policy never had control. Check the character's motion data.");
    curves.add("Entropy, nats", "policy", losses.entropy);
    curves.add("Error of the value, HP", "root mean square",
               hp_per_value * std::sqrt(losses.value));
    return steps;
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

  void add_snapshot(const TrainingPlayer& player, Random random) {
    if (snapshots_.size() == most_snapshots)
      snapshots_.erase(snapshots_.begin() + random.below(most_snapshots));
    snapshots_.push_back({player});
  }

  const TrainingSetup& setup_;
  PpoSettings settings_;
  std::shared_ptr<TrainingWorkers> workers_;  // Its exploiters use them too.
  std::optional<TrainingPlayer> target_;
  Weights start_;
  PpoLearner learner_;
  std::vector<Snapshot> snapshots_;
  std::vector<TrainingPlayer> passive_players_ = passive_players();
  bool is_shared_ = false;           // The other ranks have a copy of the learner.
  std::vector<int> latest_margins_;  // Against others.
  std::int64_t iterations_ = 0;
};

}  // namespace

PpoSettings::PpoSettings(Parameters& p)
    : optimiser(
          p.choice("optimiser", {"muon", "adam"},
                   "adam takes quicker steps and learns less from each; it has other defaults") == 0
              ? Descent::muon
              : Descent::adam),
      first_width(p.count("first_width", 192, {8, 1024}, "units in the first hidden layer")),
      second_width(p.count("second_width", 128, {8, 1024}, "units in the second hidden layer")),
      games(p.count("games", optimiser == Descent::adam ? 12 : 24, {1, 1024},
                    "games between updates")),
      epochs(p.count("epochs", optimiser == Descent::adam ? 2 : 3, {1, 20},
                     "passes over those games")),
      batch(p.count("batch", optimiser == Descent::adam ? 1024 : 4096, {16, 65536},
                    "steps in each minibatch")),
      learning_rate(p.weight("learning_rate", optimiser == Descent::adam ? 0.001 : 0.002,
                             {1e-6, 0.1},
                             "the initial learning rate, which falls to a twentieth of this")),
      entropy_bonus(p.weight("entropy_bonus", optimiser == Descent::adam ? 0.025 : 0.015, {0, 1},
                             "the initial entropy bonus, which falls to two fifths of this")),
      clip(p.weight("clip", optimiser == Descent::adam ? 0.2 : 0.3, {0.01, 1},
                    "how far an update may change an action's probability")),
      discount(p.weight("discount", 0.8, {0.01, 1}, "the discount factor for each second")),
      gae_lambda(p.weight("gae_lambda", 0.85, {0, 1}, "the lambda of advantage estimation")),
      win_bonus(p.weight("win_bonus", 60, {0, 1000}, "HP that winning the round is worth")),
      past_share(p.weight("past_share", 0.3, {0, 1}, "share of games against past snapshots")),
      pool_share(
          p.weight("pool_share", 0.02, {0, 1}, "share of games against the pool, which are slow")),
      passive_share(p.weight("passive_share", 0, {0, 1},
                             "share of games against a player who only waits, guards or runs")),
      variety{
          p.weight("rebalanced_share", 0.5, {0, 1},
                   "share of games with randomly changed frame data"),
          p.count("widest_spread", usual_spread_percent, {1, 90},
                  "the largest such change, in per cent"),
          p.weight("unlike_share", 0, {0, 1}, "share of games between two different characters"),
          p.weight("other_rules_share", 0, {0, 1}, "share of games under the other rule set"),
          p.weight("uneven_hp_share", 0, {0, 1}, "share of games with random starting HP"),
          p.weight("short_round_share", 0, {0, 1},
                   "share of games with rounds cut to half or less")},
      own_hp_weight(
          p.weight("own_hp_weight", 1, {0, 2},
                   "the weight of its own HP against the opponent's; low for Speedrunning")),
      weight_decay(p.weight("weight_decay", 0, {0, 1},
                            "shrinks the weights that muon moves, which long runs need")),
      exploiter_every(p.count("exploiter_every", 0, {0, 1'000'000},
                              "updates between exploiters that join the past; 0 for none")),
      exploiter_iterations(
          p.count("exploiter_updates", 40, {1, 100'000}, "updates that each exploiter gets")),
      observation(read_observation(p)),
      coached_share(p.weight("coached_share", 0, {0, 1},
                             "share of games in which a search shows the learner combos")),
      coaching(static_cast<Coaching>(
          p.choice("coaching", {"loops", "damage"}, "what that search looks for"))),
      style(StyleReward::read(p)),
      encouragement(p.weight(
          "encouragement", 0.03, {0, 1},
          "a bonus for trying the archetype's typical moves, which ends halfway through the run")) {
}

std::unique_ptr<Trainer> make_ppo_trainer(const TrainingSetup& setup, const PpoSettings& settings) {
  return std::make_unique<PpoTrainer>(setup, settings,
                                      std::make_shared<TrainingWorkers>(setup.workers));
}

}  // namespace icebreaker
