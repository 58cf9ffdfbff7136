#include "harness/stats/rating.hpp"

#include <Eigen/QR>
#include <cmath>
#include <numbers>

namespace icebreaker {
namespace {

constexpr double elo_per_logit = 400 / std::numbers::ln10;

}  // namespace

double expected_score(double elo_lead) { return 1 / (1 + std::exp(-elo_lead / elo_per_logit)); }

std::vector<Estimate> elo_ratings(const CrossTable& points, const CrossTable& design_effects) {
  constexpr int newton_steps = 100;
  const auto players = std::ssize(points);
  Eigen::VectorXd logits = Eigen::VectorXd::Zero(players);
  Eigen::MatrixXd inverse;
  Eigen::MatrixXd noise;  // The covariance of the gradient.
  for (int step = 0; step < newton_steps; ++step) {
    Eigen::VectorXd gradient = Eigen::VectorXd::Zero(players);
    Eigen::MatrixXd information = Eigen::MatrixXd::Zero(players, players);
    noise = information;
    for (int a = 0; a < players; ++a) {
      for (int b = 0; b < players; ++b) {
        const double played = points[a][b] + points[b][a];
        if (a == b || played == 0) continue;
        const double expected = expected_score((logits[a] - logits[b]) * elo_per_logit);
        const double weight = (played + 1) * expected * (1 - expected);
        gradient[a] += points[a][b] + 0.5 - (played + 1) * expected;
        information(a, a) += weight;
        information(a, b) -= weight;
        const double variance = weight * (design_effects.empty() ? 1 : design_effects[a][b]);
        noise(a, a) += variance;
        noise(a, b) -= variance;
      }
    }
    // Only differences are known, and the pseudo-inverse pins the mean.
    Eigen::CompleteOrthogonalDecomposition<Eigen::MatrixXd> decomposition(players, players);
    inverse = decomposition.setThreshold(1e-11).compute(information).pseudoInverse();
    const Eigen::VectorXd change = inverse * gradient;
    const double largest = change.lpNorm<Eigen::Infinity>();
    logits += change / std::max(1.0, largest);
    if (largest < 1e-10) break;
  }
  const Eigen::MatrixXd covariance = inverse * noise * inverse;
  std::vector<Estimate> ratings;
  for (int a = 0; a < players; ++a) {
    const double rating = logits[a] * elo_per_logit;
    const double reach = normal_95 * std::sqrt(std::max(0.0, covariance(a, a))) * elo_per_logit;
    ratings.push_back({rating, rating - reach, rating + reach});
  }
  return ratings;
}

}  // namespace icebreaker
