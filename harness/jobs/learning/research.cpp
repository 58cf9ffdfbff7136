#include "harness/jobs/learning/research.hpp"

#include <fmt/core.h>

#include "harness/base/stats/intervals.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/learning/discriminant.hpp"
#include "harness/jobs/learning/glod.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int one_in_held_out = 4;
constexpr int histogram_bins = 40;

using Game = std::vector<Trajectory>;

struct OpponentGames {
  std::string opponent;
  std::vector<Trajectory> training;
  std::vector<Game> held_out;
};

std::size_t states_in(const std::vector<Trajectory>& rounds) {
  std::size_t states = 0;
  for (const Trajectory& round : rounds) states += round.steps.size();
  return states;
}

Figure::Series histogram(std::string name, const std::vector<double>& values, double low,
                         double high) {
  const double width = std::max(high - low, 1e-9) / histogram_bins;
  Figure::Series series{std::move(name)};
  for (int bin = 0; bin <= histogram_bins; ++bin) series.points.push_back({low + bin * width, 0});
  for (const double value : values) {
    const double bin = std::clamp((value - low) / width, 0.0, histogram_bins - 1.0);
    series.points[static_cast<int>(bin)][1] += 100.0 / static_cast<double>(values.size());
  }
  return series;
}

class Experiment {
 public:
  Experiment(const TrainingSetup& setup, const Weights& weights, const ResearchSettings& settings,
             const Notify& notify)
      : setup_(setup),
        weights_(weights),
        settings_(settings),
        notify_(notify),
        player_(TrainingPlayer::of(weights, true)),
        observation_size_(size_of(player_.policy->interface().observation)),
        random_(setup.seed) {}

  ResearchResults run(const Entrant& stranger) {
    for (const Entrant& opponent : setup_.opponents)
      known_.push_back(meet(opponent, settings_.games, one_in_held_out));
    const OpponentGames unknown = meet(stranger, settings_.games / one_in_held_out, 1);
    const std::unique_ptr<CpcLearner> encoder = backend().cpc(observation_size_, random_.next());
    Figure losses = train_encoder(*encoder);
    identify_opponents(*encoder);
    score_familiarity(unknown);
    found_.figures.push_back(std::move(losses));
    return std::move(found_);
  }

 private:
  // Whole games are held out, so that no seed is on both sides.
  OpponentGames meet(const Entrant& opponent, int games, int one_in) {
    notify_(concat("Playing ", games, " games against ", opponent.name(), "."));
    const std::uint64_t seed = random_.next();
    std::vector<TrainingGame> orders;
    for (int game = 0; game < games; ++game) {
      Random random(derive_seed(seed, game));
      orders.push_back(
          {player_, {.entrant = &opponent}, random.pick(setup_.matchups), random.next()});
    }
    std::vector<Rounds> played = TrainingWorkers(setup_.workers).play(orders);
    OpponentGames against{opponent.name()};
    for (int game = 0; game < games; ++game) {
      std::erase_if(played[game], [](const Trajectory& round) { return round.steps.empty(); });
      if (game % one_in != 0) {
        std::ranges::move(played[game], std::back_inserter(against.training));
      } else if (!played[game].empty()) {
        against.held_out.push_back(std::move(played[game]));
      }
    }
    if (against.held_out.empty() || (one_in > 1 && against.training.empty()))
      throw InputError("The policy never had control against ", opponent.name(),
                       ". Check the character.");
    return against;
  }

  // Twice the batch is drawn, the longer half kept, and all cut to the shortest of those.
  Figure train_encoder(CpcLearner& encoder) {
    notify_(concat("Training the encoder for ", settings_.updates, " updates."));
    Curves curves;
    for (int update = 1; update <= settings_.updates; ++update) {
      throw_if_interrupted();
      std::vector<const Trajectory*> drawn(2 * static_cast<std::size_t>(settings_.batch));
      for (const Trajectory*& round : drawn) round = &random_.pick(random_.pick(known_).training);
      std::ranges::stable_sort(drawn, std::greater(),
                               [](const Trajectory* round) { return round->steps.size(); });
      drawn.resize(settings_.batch);
      const int latest = static_cast<int>(drawn.back()->steps.size()) - CpcLearner::steps_ahead;
      if (latest < 1)
        throw InputError(
            "The rounds are too short to predict ten steps ahead. Choose weaker opponents.");
      const int seen = random_.between((latest + 1) / 2, latest);
      std::vector<float> sequences;
      for (const Trajectory* round : drawn)
        sequences.insert(
            sequences.end(), round->observations.begin(),
            round->observations.begin() + (seen + CpcLearner::steps_ahead) * observation_size_);
      curves.add("InfoNCE loss", "training", encoder.update(sequences, settings_.batch, seen));
      if (update % 10 == 0 || update == settings_.updates) curves.close_point(update);
    }
    return curves.figures("updates").front();
  }

  // A context follows the last few seconds, so the round so far is the mean of them all.
  static Discriminant::Point embedding(const CpcLearner& encoder, const Trajectory& round) {
    const std::vector<float> contexts = encoder.contexts(round.observations);
    Discriminant::Point mean(CpcLearner::context_size);
    for (std::size_t i = 0; i < contexts.size(); ++i)
      mean[i % mean.size()] += contexts[i] / static_cast<double>(round.steps.size());
    return mean;
  }

  void identify_opponents(const CpcLearner& encoder) {
    std::vector<std::vector<Discriminant::Point>> classes;
    for (const OpponentGames& against : known_) {
      classes.emplace_back();
      for (const Trajectory& round : against.training)
        classes.back().push_back(embedding(encoder, round));
    }
    const Discriminant probe(classes);
    Table table{"Who is playing, from the embedding of a held-out round",
                {"opponent", "rounds", "identified"}};
    Figure figure{"Embeddings of held-out rounds", Figure::Kind::dots,
                  "The two directions that part the training rounds best"};
    Sample all;
    for (int each = 0; each < std::ssize(known_); ++each) {
      const OpponentGames& against = known_[each];
      Figure::Series& series = figure.series.emplace_back(Figure::Series{against.opponent});
      Sample identified;
      for (const Game& game : against.held_out) {
        int right = 0;
        for (const Trajectory& round : game) {
          const Discriminant::Point point = embedding(encoder, round);
          right += probe.classify(point) == each ? 1 : 0;
          series.points.push_back(probe.project(point));
        }
        identified.add(right, std::ssize(game));
      }
      table.rows.push_back(
          {against.opponent, to_text(identified.size()), to_text(identified.sum())});
      all.add(identified);
    }
    const Estimate share = all.share();
    const std::int64_t rounds = all.size();
    table.note = fmt::format("In all, {:.1f}% ({:.1f} to {:.1f}) of {} rounds.", 100 * share.value,
                             100 * share.low, 100 * share.high, rounds);
    found_.json["identified"] = {
        {"value", share.value}, {"low", share.low}, {"high", share.high}, {"rounds", rounds}};
    found_.tables.push_back(std::move(table));
    found_.figures.push_back(std::move(figure));
  }

  // Calls visit(action, features), where they are the last hidden layer before its activation.
  template <class Visit>
  void for_each_state(const Network& trunk, const Trajectory& round, Visit visit) const {
    Network::Scratch scratch;
    for (std::size_t i = 0; i < round.steps.size(); ++i)
      visit(round.steps[i].action,
            trunk.forward(
                Floats(round.observations).subspan(i * observation_size_, observation_size_),
                scratch));
  }

  // Each known opponent gives as many states, however long its rounds last.
  void fit(Glod& glod, const Network& trunk) const {
    std::size_t fewest = SIZE_MAX;
    for (const OpponentGames& against : known_)
      fewest = std::min(fewest, states_in(against.training));
    for (const OpponentGames& against : known_) {
      const std::size_t states = states_in(against.training);
      std::size_t seen = 0;
      for (const Trajectory& round : against.training) {
        for_each_state(trunk, round, [&](int action, Floats features) {
          if (seen++ * fewest % states < fewest) glod.add(action, features);
        });
      }
    }
    glod.fit();
  }

  struct Scores {
    std::vector<double> states, rounds;
  };

  [[nodiscard]] Scores scores_of(const OpponentGames& against, const Glod& glod,
                                 const Network& trunk) const {
    Scores scores;
    for (const Game& game : against.held_out) {
      for (const Trajectory& round : game) {
        double sum = 0;
        for_each_state(trunk, round, [&](int, Floats features) {
          sum += scores.states.emplace_back(glod.score(features));
        });
        scores.rounds.push_back(sum / static_cast<double>(round.steps.size()));
      }
    }
    return scores;
  }

  void score_familiarity(const OpponentGames& unknown) {
    Layers hidden(weights_.layers.begin(), weights_.layers.end() - 1);
    hidden.back().activation = Activation::none;
    const Network trunk(hidden);
    Glod glod(action_count, hidden.back().output_size());
    fit(glod, trunk);
    const Scores strange = scores_of(unknown, glod, trunk);
    std::vector<Scores> familiar;
    std::vector<double> pooled;
    std::size_t rounds = 0;
    double by_state = 0;
    double by_round = 0;
    for (const OpponentGames& against : known_) {
      const Scores& scores = familiar.emplace_back(scores_of(against, glod, trunk));
      pooled.insert(pooled.end(), scores.states.begin(), scores.states.end());
      rounds += scores.rounds.size();
      by_state +=
          area_under_roc(scores.states, strange.states) / static_cast<double>(known_.size());
      by_round +=
          area_under_roc(scores.rounds, strange.rounds) / static_cast<double>(known_.size());
    }
    found_.json["glod_auroc"] = {{"states", by_state}, {"rounds", by_round}};
    found_.tables.push_back({"GLOD: known opponents against the unseen " + unknown.opponent,
                             {"scored by", "known", "unseen", "AUROC"},
                             {{"state", to_text(pooled.size()), to_text(strange.states.size()),
                               fmt::format("{:.3f}", by_state)},
                              {"round's mean", to_text(rounds), to_text(strange.rounds.size()),
                               fmt::format("{:.3f}", by_round)}},
                             "1 means that the unseen opponent always scores lower, and 0.5 is "
                             "chance. Each known opponent counts equally."});

    std::ranges::sort(pooled);
    const double low = pooled[pooled.size() * 2 / 100];
    Figure figure{"GLOD scores of held-out states, %", Figure::Kind::steps,
                  "Score. The first bar holds all lower ones"};
    for (std::size_t i = 0; i < known_.size(); ++i)
      figure.series.push_back(
          histogram(known_[i].opponent, familiar[i].states, low, pooled.back()));
    figure.series.push_back(
        histogram("unseen: " + unknown.opponent, strange.states, low, pooled.back()));
    found_.figures.push_back(std::move(figure));
  }

  const TrainingSetup& setup_;
  const Weights& weights_;
  const ResearchSettings& settings_;
  const Notify& notify_;
  TrainingPlayer player_;
  int observation_size_;
  Random random_;
  std::vector<OpponentGames> known_;
  ResearchResults found_;
};

}  // namespace

ResearchSettings::ResearchSettings(Parameters& p)
    : games(p.count("games", 40, {one_in_held_out, 2000}, "games against each known opponent")),
      updates(p.count("updates", 600, {1, 1'000'000}, "training updates of the encoder")),
      batch(p.count("batch", 32, {2, 512}, "rounds to an update")) {}

ResearchResults research(const TrainingSetup& setup, const Entrant& stranger,
                         const ResearchSettings& settings, const Notify& notify) {
  if (!setup.start || setup.start->layers.size() < 2)
    throw InputError("GLOD needs a policy with a hidden layer. Give another --from.");
  if (setup.opponents.size() < 2) throw InputError("Give two or more opponents with --against.");
  return Experiment(setup, *setup.start, settings, notify).run(stranger);
}

}  // namespace icebreaker
