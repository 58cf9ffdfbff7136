#include "harness/base/stats/rating.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <numbers>

namespace icebreaker {
namespace {

constexpr double elo_per_logit = 400 / std::numbers::ln10;

double score_at(double logit) { return 1 / (1 + std::exp(-logit)); }

// A HeadToHead as the fit sees it.
struct Link {
  // The same rounds from the other side.
  [[nodiscard]] Link reversed() const {
    return {second, first, rounds, 1 - score, units, alike, extra_draws};
  }
  [[nodiscard]] double weight() const { return rounds + extra_draws; }
  [[nodiscard]] double drawn_score() const { return (rounds * score + extra_draws / 2) / weight(); }

  int first = 0;
  int second = 0;
  double rounds = 0;
  double score = 0;  // The first's share of the points.
  double units = 0;
  double alike = 0;  // 1 if every cluster went all one way, and 0 if all had the same score.
  double extra_draws = 0;
};

std::vector<Link> links_of(int players, std::span<const HeadToHead> results) {
  std::vector<Link> links;
  std::vector<int> opponents(players);
  for (const auto& [first, second, half_points] : results) {
    if (half_points.units() == 0) continue;
    const auto rounds = static_cast<double>(half_points.size());
    const double score = static_cast<double>(half_points.sum()) / 2 / rounds;
    const double most = 4 * score * (1 - score);
    links.push_back({first, second, rounds, score, static_cast<double>(half_points.units()),
                     most == 0 ? 1 : std::min(1.0, half_points.variance() / most)});
    ++opponents[first];
    ++opponents[second];
  }
  for (Link& link : links)
    link.extra_draws = 1.0 / std::min(opponents[link.first], opponents[link.second]);
  return links;
}

struct Fit {
  Eigen::VectorXd logits;
  Eigen::MatrixXd inverse;  // Of the information.
};

Fit fit_to(int players, std::span<const Link> links) {
  constexpr int newton_steps = 200;
  Fit fit{Eigen::VectorXd::Zero(players), {}};
  for (int step = 0; step < newton_steps; ++step) {
    Eigen::VectorXd gradient = Eigen::VectorXd::Zero(players);
    Eigen::MatrixXd information = Eigen::MatrixXd::Zero(players, players);
    for (const Link& either : links) {
      for (const Link& link : {either, either.reversed()}) {
        const double expected = score_at(fit.logits[link.first] - fit.logits[link.second]);
        const double weight = link.weight() * expected * (1 - expected);
        gradient[link.first] += link.weight() * (link.drawn_score() - expected);
        information(link.first, link.first) += weight;
        information(link.first, link.second) -= weight;
      }
    }
    // Only differences are known, and the pseudo-inverse pins the mean.
    Eigen::CompleteOrthogonalDecomposition<Eigen::MatrixXd> decomposition(players, players);
    fit.inverse = decomposition.setThreshold(1e-11).compute(information).pseudoInverse();
    const Eigen::VectorXd change = fit.inverse * gradient;
    const double largest = change.lpNorm<Eigen::Infinity>();
    // Newton's method is safe while no lead changes by more than 1.
    fit.logits += change / std::max(1.0, change.maxCoeff() - change.minCoeff());
    if (largest < 1e-9) break;
  }
  return fit;
}

// Where a rising function passes 0, in logits from 0.
template <class Function>
double first_root(Function excess) {
  constexpr double farthest = 32;
  constexpr int precision_bits = 20;
  double low = 0;
  double at_low = excess(low);
  if (at_low >= 0) return 0;
  for (int halves = 1; halves <= 2 * farthest; halves *= 2) {
    const double high = halves / 2.0;
    const double at_high = excess(high);
    if (at_high >= 0) {
      std::uintmax_t steps = 50;
      const auto [from, to] = boost::math::tools::toms748_solve(
          excess, low, high, at_low, at_high,
          boost::math::tools::eps_tolerance<double>(precision_bits), steps);
      return (from + to) / 2;
    }
    low = high;
    at_low = at_high;
  }
  return farthest;
}

// How far this weighted sum of the ratings can rise before the results refute it. Each rating moves
// with the sum as far as their errors go together.
double score_test_reach(const Fit& fit, std::span<const Link> links,
                        const Eigen::VectorXd& weights) {
  const Eigen::VectorXd path = fit.inverse * weights / weights.dot(fit.inverse * weights);
  return first_root([&](double distance) {
    double shortfall = 0;
    double variance = 0;
    for (const Link& link : links) {
      const double pace = path[link.first] - path[link.second];
      const double expected =
          score_at(fit.logits[link.first] - fit.logits[link.second] + distance * pace);
      const double seen = link.drawn_score();
      const double weight = pace * link.weight();
      shortfall += weight * (expected - seen);
      variance += weight * weight / link.units *
                  variance_if(expected, seen, link.alike * seen * (1 - seen));
    }
    // Draws alone have no variance at the fit itself, and that must not count as a refutation.
    constexpr double tolerance = 1e-6;
    return shortfall - normal_95 * std::sqrt(variance) - tolerance;
  });
}

// A score test trusts a count of a few rare losses, or wins, too far. There the bound is Poisson's,
// as in the modified Wilson interval of Brown, Cai and DasGupta (2001).
double rare_result_reach(const Fit& fit, std::span<const Link> links, int player, int direction) {
  constexpr double most_rare = 3;
  constexpr double least_counted = 0.25;         // None at all would leave no bound.
  std::vector<std::pair<double, double>> leads;  // With the rounds.
  double count = 0;
  for (const Link& either : links) {
    if (either.first != player && either.second != player) continue;
    const Link link = (either.first == player) == (direction > 0) ? either : either.reversed();
    leads.emplace_back(fit.logits[link.first] - fit.logits[link.second], link.rounds);
    count += link.rounds * (1 - link.score) / std::max(1.0, link.alike * link.rounds / link.units);
  }
  if (count > most_rare) return 0;
  count = std::max(count, least_counted);
  const auto dropped_at = [&](double distance) {
    double points = 0;
    for (const auto& [lead, rounds] : leads) points += rounds * score_at(-lead - distance);
    return points;
  };
  const double fewest = dropped_at(0) * boost::math::gamma_p_inv(count, 0.05) / count;
  const double alone = first_root([&](double distance) { return fewest - dropped_at(distance); });
  // The average moves with it.
  const auto players = static_cast<double>(fit.logits.size());
  return alone * (players - 1) / players;
}

}  // namespace

double expected_score(double elo_lead) { return score_at(elo_lead / elo_per_logit); }

std::vector<Estimate> elo_ratings(int players, std::span<const HeadToHead> results) {
  const std::vector<Link> links = links_of(players, results);
  const Fit fit = fit_to(players, links);
  std::vector<Estimate> ratings(players);
  for (int player = 0; player < players; ++player) {
    const auto has_player = [&](const Link& l) { return l.first == player || l.second == player; };
    if (std::ranges::none_of(links, has_player)) continue;
    const auto reach = [&](int direction) {
      return std::max(
          score_test_reach(fit, links, direction * Eigen::VectorXd::Unit(players, player)),
          rare_result_reach(fit, links, player, direction));
    };
    const double logit = fit.logits[player];
    ratings[player] = Estimate{logit, logit - reach(-1), logit + reach(1)}.times(elo_per_logit);
  }
  return ratings;
}

EloLead elo_lead(int players, std::span<const HeadToHead> results, int first, int second) {
  const std::vector<Link> links = links_of(players, results);
  const Fit fit = fit_to(players, links);
  const double lead = fit.logits[first] - fit.logits[second];
  const double reach = score_test_reach(
      fit, links, Eigen::VectorXd::Unit(players, second) - Eigen::VectorXd::Unit(players, first));
  return {lead * elo_per_logit, (lead - reach) * elo_per_logit};
}

}  // namespace icebreaker
