#include "harness/learning/ppo.hpp"

#include <cmath>
#include <utility>

#include "agents/portable_math.hpp"
#include "harness/support/interrupt.hpp"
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
  const Layers shapes = perceptron({size_of(settings.observation), settings.first_width,
                                    settings.second_width, action_count + 1});
  return {to_text(observation_names[static_cast<int>(settings.observation)]),
          to_text(stepping_names[static_cast<int>(Stepping::moves)]),
          backend().initialised(shapes, course.seed)};
}

class PpoTrainer : public Trainer {
 public:
  // With a target, it meets nobody else.
  PpoTrainer(const Course& course, const PpoSettings& settings, std::optional<Sparrer> target = {})
      : course_(course),
        settings_(settings),
        target_(std::move(target)),
        start_(starting_weights(course, settings)),
        learner_(start_.layers, settings.optimiser) {
    backend().use_threads(1);  // All that it has to do is the optimiser's small step.
  }

  std::int64_t advance(const Lesson& lesson, Curves& curves) override {
    if (!exploiter_is_due()) return teach(lesson, std::nullopt, curves);
    return teach(lesson, train_exploiter(lesson, curves), curves);
  }

  [[nodiscard]] Weights weights() const override {
    return {start_.observation, start_.actions, learner_.policy()};
  }

  // The next lesson's games are not kept, only what it takes to play them again.
  [[nodiscard]] Json save() const override {
    Json saved{{"learner", binary_json(learner_.save())},
               {"lessons", lessons_},
               {"snapshots", Json::array()}};
    for (const Snapshot& snapshot : snapshots_)
      saved["snapshots"].push_back({weights_json(snapshot.player), snapshot.lost_share});
    if (next_) saved["next"] = {next_->seed, weights_json(next_->learner)};
    return saved;
  }

  void load(const Json& saved) override {
    learner_.load(bytes_of(saved.at("learner")));
    lessons_ = saved.at("lessons");
    for (const Json& snapshot : saved.at("snapshots"))
      snapshots_.push_back({player_from(snapshot.at(0), false), snapshot.at(1)});
    if (saved.contains("next"))
      next_ = {saved["next"].at(0), player_from(saved["next"].at(1), true)};
  }

 private:
  struct Snapshot {
    void learn_of(const Rounds& rounds) {
      constexpr double rate = 0.03;
      for (const Trajectory& round : rounds)
        lost_share = std::lerp(lost_share, round.margin > 0 ? 0 : 1, rate);
    }

    Sparrer player;
    double lost_share = 0.5;  // Of the learner's recent rounds against it.
  };

  // A lesson's games. They follow from the first two fields, and from the snapshots.
  struct Games {
    [[nodiscard]] std::int64_t steps() const {
      std::int64_t count = 0;
      for (const Rounds& of_bout : rounds) {
        for (const Trajectory& round : of_bout) count += std::ssize(round.steps);
      }
      return count;
    }

    std::uint64_t seed = 0;
    Sparrer learner;
    std::vector<Bout> bouts;
    std::vector<Rounds> rounds;  // For each bout. Empty until all have been played.
  };

  static Json weights_json(const Sparrer& player) {
    return binary_json(weights_bytes(*player.weights));
  }
  static Sparrer player_from(const Json& json, bool recorded) {
    return Sparrer::of(parse_weights({"A checkpoint's policy", bytes_of(json)}), recorded);
  }

  // A newcomer joins the snapshots.
  std::int64_t teach(const Lesson& lesson, const std::optional<Sparrer>& newcomer, Curves& curves) {
    if (!next_) next_ = {lesson.seed, Sparrer::of(weights(), true)};
    if (next_->rounds.empty()) play(*next_, {});
    const std::int64_t steps = next_->steps();
    if (steps == 0)
      throw InputError("The policy never had control. Check the character's motion data.");
    Games now = std::move(*next_);
    record(now, curves);
    if (course_.self_play && lessons_++ % lessons_per_snapshot == 0)
      add_snapshot(Sparrer::of(weights(), false), Random(lesson.seed));
    if (newcomer) add_snapshot(*newcomer, Random(~lesson.seed));

    next_ = {Random(lesson.seed).next(), Sparrer::of(weights(), true)};
    const auto learn = [&] { learn_from(now.rounds, lesson, curves); };
    try {
      steps < lesson.steps_left ? play(*next_, learn) : learn();
    } catch (const Interrupted&) {
      next_->rounds.clear();  // This lesson has been learned all the same, and so must be counted.
    }
    return steps;
  }

  [[nodiscard]] bool exploiter_is_due() const {
    return course_.self_play && settings_.exploiter_every > 0 &&
           (lessons_ + 1) % settings_.exploiter_every == 0;
  }

  // A copy that learns against the present weights alone, as in AlphaStar's league. It changes
  // nothing here, so an interrupted one is simply trained again.
  [[nodiscard]] Sparrer train_exploiter(const Lesson& lesson, Curves& curves) const {
    const Course course{.matchups = course_.matchups,
                        .start = weights(),
                        .seed = lesson.seed,
                        .crew = course_.crew};
    PpoTrainer exploiter(course, settings_, Sparrer::of(weights(), false));
    Curves unshown;
    for (int i = 0; i < settings_.exploiter_lessons; ++i) {
      exploiter.teach({derive_seed(lesson.seed, i), lesson.done, lesson.steps_left}, std::nullopt,
                      unshown);
      throw_if_interrupted();
    }
    const Games last = std::move(exploiter.next_).value_or(Games());
    for (const Rounds& rounds : last.rounds) {
      for (const Trajectory& round : rounds)
        curves.add(rounds_won_curve, "a new exploiter", round.margin < 0 ? 100 : 0);
    }
    return Sparrer::of(exploiter.weights(), false);
  }

  void play(Games& games, const std::function<void()>& meanwhile) const {
    games.bouts.clear();
    for (int game = 0; game < settings_.games; ++game) {
      Random random(derive_seed(games.seed, game));
      Bout bout{games.learner, draw_opponent(games.learner, random),
                draw_matchup(course_.matchups, settings_.variety, random)};
      // A league's rounds are shared out singly. An exploiter's opponent may learn within a game.
      for (int parts = course_.self_play ? std::exchange(bout.matchup.rounds, 1) : 1; parts > 0;
           --parts) {
        bout.seed = random.next();
        bout.is_coached = Random(~bout.seed).fraction() < settings_.coached_share;
        bout.coaching = settings_.coaching;
        games.bouts.push_back(bout);
      }
    }
    games.rounds = spar(games.bouts, course_.crew, meanwhile);
  }

  Sparrer draw_opponent(const Sparrer& learner, Random& random) const {
    if (target_) return *target_;
    const double draw = random.fraction();
    if (!course_.self_play || draw < settings_.pool_share)
      return {.entrant = &random.pick(course_.opponents)};
    if (draw < settings_.pool_share + settings_.past_share && !snapshots_.empty())
      return snapshots_[draw_snapshot(random)].player;
    return learner;
  }

  void record(const Games& games, Curves& curves) {
    for (std::size_t i = 0; i < games.bouts.size(); ++i) {
      const Sparrer& opponent = games.bouts[i].second;
      if (opponent.recorded) continue;  // It met itself.
      record_rounds(curves, opponent.policy ? "its past" : opponent.entrant->name(),
                    games.rounds[i]);
      for (Snapshot& snapshot : snapshots_) {
        if (snapshot.player.policy == opponent.policy) snapshot.learn_of(games.rounds[i]);
      }
    }
  }

  void learn_from(std::vector<Rounds>& played, const Lesson& lesson, Curves& curves) {
    PpoLearner::Steps steps;
    for (Rounds& rounds : played) {
      for (Trajectory& round : rounds) {
        learner_.reconsider(round, steps);
        estimate_advantages(round, settings_, std::span(steps).last(round.steps.size()));
      }
    }
    const PpoLearner::Losses losses = learner_.update(
        std::move(steps),
        {settings_.learning_rate * std::lerp(1, final_rate_share, lesson.done),
         settings_.entropy_bonus * std::lerp(1, final_bonus_share, lesson.done), settings_.clip,
         settings_.epochs, settings_.batch, lesson.seed, settings_.weight_decay});
    curves.add("Entropy, nats", "policy", losses.entropy);
    curves.add("Error of the value, HP", "root mean square",
               hp_per_value * std::sqrt(losses.value));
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

  void add_snapshot(const Sparrer& player, Random random) {
    if (snapshots_.size() == most_snapshots)
      snapshots_.erase(snapshots_.begin() + random.below(most_snapshots));
    snapshots_.push_back({player});
  }

  const Course& course_;
  PpoSettings settings_;
  std::optional<Sparrer> target_;
  Weights start_;
  PpoLearner learner_;
  std::vector<Snapshot> snapshots_;
  std::optional<Games> next_;
  std::int64_t lessons_ = 0;
};

}  // namespace

PpoSettings::PpoSettings(Parameters& p)
    : optimiser(static_cast<Descent>(
          p.choice("optimiser", {"adam", "muon"},
                   "muon takes slower steps and learns sooner; it has other defaults"))),
      first_width(p.count("first_width", 192, {8, 1024}, "units in the first hidden layer")),
      second_width(p.count("second_width", 128, {8, 1024}, "units in the second")),
      games(p.count("games", optimiser == Descent::adam ? 12 : 24, {1, 1024},
                    "games between updates")),
      epochs(p.count("epochs", optimiser == Descent::adam ? 2 : 3, {1, 20},
                     "passes over those games")),
      batch(p.count("batch", optimiser == Descent::adam ? 1024 : 4096, {16, 65536},
                    "steps to a gradient")),
      learning_rate(p.weight("learning_rate", optimiser == Descent::adam ? 0.001 : 0.002,
                             {1e-6, 0.1}, "at the start; it falls to a twentieth")),
      entropy_bonus(p.weight("entropy_bonus", optimiser == Descent::adam ? 0.025 : 0.015, {0, 1},
                             "at the start; it falls to two fifths")),
      clip(p.weight("clip", optimiser == Descent::adam ? 0.2 : 0.3, {0.01, 1},
                    "how far an update may move an action's chance")),
      discount(p.weight("discount", 0.8, {0.01, 1}, "what is left of a reward a second later")),
      gae_lambda(p.weight("gae_lambda", 0.85, {0, 1}, "the lambda of advantage estimation")),
      win_bonus(p.weight("win_bonus", 60, {0, 1000}, "HP that winning the round is worth")),
      past_share(p.weight("past_share", 0.3, {0, 1}, "share of games against past snapshots")),
      pool_share(
          p.weight("pool_share", 0.02, {0, 1}, "share of games against the pool, which are slow")),
      variety{
          p.weight("rebalanced_share", 0.5, {0, 1}, "share of games with perturbed motion data"),
          p.count("widest_spread", usual_spread_percent, {1, 90},
                  "per cent by which that may move a number"),
          p.weight("unlike_share", 0, {0, 1}, "share of games between unlike characters"),
          p.weight("other_rules_share", 0, {0, 1}, "share of games under the other rule set")},
      own_hp_weight(p.weight("own_hp_weight", 1, {0, 2},
                             "HP of theirs that one of ours is worth; low to speedrun")),
      weight_decay(p.weight("weight_decay", 0, {0, 1},
                            "shrinks the weights that muon moves, which long runs need")),
      exploiter_every(p.count("exploiter_every", 0, {0, 1'000'000},
                              "updates between exploiters that join the past; 0 for none")),
      exploiter_lessons(
          p.count("exploiter_updates", 40, {1, 100'000}, "updates that each exploiter gets")),
      observation(p.choice("observation", {"present-1", "present-2"}, "what a new network sees") ==
                          0
                      ? Observation::present
                      : Observation::present_2),
      coached_share(p.weight("coached_share", 0, {0, 1},
                             "share of games in which a search shows the learner combos")),
      coaching(static_cast<Coaching>(
          p.choice("coaching", {"loops", "damage"}, "what that search looks for"))) {}

void estimate_advantages(const Trajectory& round, const PpoSettings& settings,
                         std::span<PpoLearner::Step> steps) {
  double next_value = std::clamp(round.margin, -1, 1) * settings.win_bonus / hp_per_value;
  double advantage = 0;
  for (std::size_t i = round.steps.size(); i-- > 0;) {
    const Trajectory::Step& step = round.steps[i];
    const double discount =
        std::pow(settings.discount, static_cast<double>(step.frames) / frames_per_second);
    const double reward = step.gain + (1 - settings.own_hp_weight) * step.taken;
    advantage = reward / hp_per_value + discount * (next_value + settings.gae_lambda * advantage) -
                step.value;
    steps[i].advantage = static_cast<float>(advantage);
    steps[i].returned = static_cast<float>(advantage + step.value);
    next_value = step.value;
  }
}

std::unique_ptr<Trainer> make_ppo_trainer(const Course& course, const PpoSettings& settings) {
  return std::make_unique<PpoTrainer>(course, settings);
}

}  // namespace icebreaker
