#include "harness/base/stats/sprt.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>

#include "harness/base/stats/rating.hpp"

namespace icebreaker {
namespace {

// What betting `tilt` of one's wealth on each score's lead over `mean` multiplies it by. If that is
// the true mean, the bet is fair, and reaches 1 / p with a chance of at most p (Ville, 1939).
double log_winnings(std::span<const std::int64_t> counts, double mean, double tilt) {
  double sum = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    const double score = static_cast<double>(k) / static_cast<double>(counts.size() - 1);
    if (counts[k] > 0) sum += static_cast<double>(counts[k]) * std::log1p(tilt * (score - mean));
  }
  return sum;
}

// A mixture of two fair bets is fair too.
double log_mixture(double usual, double sweep) {
  constexpr double sweep_share = 0.05;
  const double larger = std::max(usual, sweep);
  return larger + std::log((1 - sweep_share) * std::exp(usual - larger) +
                           sweep_share * std::exp(sweep - larger));
}

// How much less likely the counts are under the best distribution with this mean than under their
// own. That distribution is counts / (1 + tilt * (score - mean)) for the tilt found here.
double log_likelihood_loss(std::span<const std::int64_t> counts, double mean) {
  const auto gain = [&](double tilt) { return -log_winnings(counts, mean, tilt); };
  constexpr double inside = 1 - 1e-9;
  constexpr int precision_bits = 26;
  return -boost::math::tools::brent_find_minima(gain, -inside / (1 - mean), inside / mean,
                                                precision_bits)
              .second;
}

}  // namespace

double Sprt::mean_for(double elo) const { return std::lerp(0.5, expected_score(elo), leverage); }

double Sprt::log_likelihood_ratio(std::span<const std::int64_t> counts) const {
  return log_likelihood_loss(counts, mean_for(elo0)) - log_likelihood_loss(counts, mean_for(elo1));
}

double Sprt::evidence(std::span<const std::int64_t> counts) const {
  constexpr double stake = 0.95;  // Of all that could be bet without risking ruin.
  const double low = mean_for(elo0);
  const double high = mean_for(elo1);
  const double ratio = log_likelihood_ratio(counts);
  return ratio >= 0
             ? std::max(0.0, log_mixture(ratio, log_winnings(counts, low, stake / low)))
             : std::min(0.0, -log_mixture(-ratio, log_winnings(counts, high, -stake / (1 - high))));
}

double Sprt::bound() const { return std::log((1 - error_rate) / error_rate); }

Sprt::Outcome Sprt::outcome(std::span<const std::int64_t> counts) const {
  const double ratio = evidence(counts);
  if (std::abs(ratio) < bound()) return Outcome::inconclusive;
  return ratio > 0 ? Outcome::better : Outcome::not_better;
}

}  // namespace icebreaker
