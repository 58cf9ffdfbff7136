#include "agents/icebreaker/network/opponent_mixture.hpp"

#include <cmath>

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// No model is ever ruled out, or ever taken to call a move impossible.
constexpr double least_share = 0.03;
constexpr double least_chance = 0.005;

struct NetworkEvidence {
  double plain = 0;
  double softened = 0;
};

// The same preferences at twice the temperature.
Policy::Chances softened(Policy::Chances chances) {
  for (float& chance : chances) chance = std::sqrt(chance);
  return chances;
}

}  // namespace

OpponentMixture::Settings OpponentMixture::read_settings(Parameters& p) {
  return {p.weight("policy_share", 0.9, {0, 1},
                   "the networks' share in the model of an unseen opponent"),
          p.weight("softened_share", 0.3, {0, 1},
                   "the part of policy_share that is played at twice the temperature"),
          p.weight("mixture_rate", 0.12, {0, 0.3},
                   "how quickly the model's shares adapt to the opponent's choices")};
}

void OpponentMixture::weigh(Action chosen, const Policy::Chances& own, const Policy::Chances* rival,
                            const Deck& habits) {
  const auto among_commitments = [&](const auto& actions, auto weight_at) {
    double for_chosen = 0;
    double total = least_chance;
    for (int i = 0; i < std::ssize(actions); ++i) {
      if (!character_[actions[i]].control) total += weight_at(i);
      if (actions[i] == chosen) for_chosen += weight_at(i);
    }
    return least_chance + for_chosen / total;
  };
  const auto evidence_for = [&](const Policy::Chances& network, double share) -> NetworkEvidence {
    const Policy::Chances soft = softened(network);
    return {share * (1 - shares_.softened_share) *
                among_commitments(gym_actions, [&](int i) { return network[i]; }),
            share * shares_.softened_share *
                among_commitments(gym_actions, [&](int i) { return soft[i]; })};
  };
  const NetworkEvidence by_own = evidence_for(own, 1 - rival_share_);
  const NetworkEvidence by_rival =
      rival != nullptr ? evidence_for(*rival, rival_share_) : NetworkEvidence();
  const double by_network = by_own.plain + by_rival.plain;
  const double by_softened = by_own.softened + by_rival.softened;
  const double by_habit =
      among_commitments(habits, [](int /*card*/) { return 1.0 / Habits::deck_size; });

  const auto adapt = [&](double& share, double its_evidence, double other_evidence) {
    const double credit = its_evidence / (its_evidence + other_evidence);
    share += shares_.mixture_rate * (std::clamp(credit, least_share, 1 - least_share) - share);
  };
  adapt(shares_.policy_share, shares_.policy_share * (by_network + by_softened),
        (1 - shares_.policy_share) * by_habit);
  adapt(shares_.softened_share, by_softened, by_network);
  if (rival != nullptr)
    adapt(rival_share_, by_rival.plain + by_rival.softened, by_own.plain + by_own.softened);
}

OpponentMixture::Model OpponentMixture::draw_model(Random& dice) const {
  const double drawn = dice.fraction();
  if (drawn >= shares_.policy_share) return Model::habits;
  return drawn < shares_.policy_share * rival_share_ ? Model::rival_network : Model::own_network;
}

Action OpponentMixture::draw(const Policy::Chances& network, Random& dice) const {
  const bool softly = dice.fraction() < shares_.softened_share;
  return gym_actions[draw_weighted(softly ? softened(network) : network, dice)];
}

}  // namespace icebreaker
