#include "agents/icebreaker/resemblance.hpp"

#include <cmath>

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// No model is ever ruled out, or ever taken to call a move impossible.
constexpr double least_share = 0.03;
constexpr double least_chance = 0.005;

// The same preferences at twice the temperature.
Policy::Chances loosened(Policy::Chances chances) {
  for (float& chance : chances) chance = std::sqrt(chance);
  return chances;
}

}  // namespace

Resemblance::Settings Resemblance::read_settings(Parameters& p) {
  return {
      p.weight("likeness", 0.9, {0, 1}, "how like the network an unseen opponent is taken to be"),
      p.weight("looseness", 0.3, {0, 1}, "the share of that which is only roughly like it"),
      p.weight("adaptation", 0.12, {0, 0.3}, "how far each choice of theirs moves both")};
}

void Resemblance::weigh(Action chosen, const Policy::Chances& network, const Deck& habits) {
  const auto among_commitments = [&](const auto& actions, auto weight_at) {
    double own = 0;
    double total = least_chance;
    for (int i = 0; i < std::ssize(actions); ++i) {
      if (!character_[actions[i]].control) total += weight_at(i);
      if (actions[i] == chosen) own += weight_at(i);
    }
    return least_chance + own / total;
  };
  const Policy::Chances loose = loosened(network);
  const double by_network =
      (1 - shares_.looseness) * among_commitments(gym_actions, [&](int i) { return network[i]; });
  const double by_loose =
      shares_.looseness * among_commitments(gym_actions, [&](int i) { return loose[i]; });
  const double by_habit =
      among_commitments(habits, [](int /*card*/) { return 1.0 / Habits::deck_size; });

  const auto adapt = [&](double& share, double its_evidence, double other_evidence) {
    const double credit = its_evidence / (its_evidence + other_evidence);
    share += shares_.adaptation * (std::clamp(credit, least_share, 1 - least_share) - share);
  };
  adapt(shares_.likeness, shares_.likeness * (by_network + by_loose),
        (1 - shares_.likeness) * by_habit);
  adapt(shares_.looseness, by_loose, by_network);
}

Action Resemblance::draw(const Policy::Chances& network, Random& dice) const {
  const bool loosely = dice.fraction() < shares_.looseness;
  return gym_actions[draw_weighted(loosely ? loosened(network) : network, dice)];
}

}  // namespace icebreaker
