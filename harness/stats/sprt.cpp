#include "harness/stats/sprt.hpp"

#include <boost/math/tools/minima.hpp>
#include <cmath>

#include "harness/stats/rating.hpp"

namespace icebreaker {
namespace {

// How much less likely the counts are under the best distribution with this mean than under their
// own. That distribution is counts / (1 + tilt * (score - mean)) for the tilt found here.
double log_likelihood_loss(std::span<const std::int64_t> counts, double mean) {
  const auto gain = [&](double tilt) {
    double sum = 0;
    for (std::size_t k = 0; k < counts.size(); ++k) {
      const double score = static_cast<double>(k) / static_cast<double>(counts.size() - 1);
      if (counts[k] > 0) sum -= static_cast<double>(counts[k]) * std::log1p(tilt * (score - mean));
    }
    return sum;
  };
  constexpr double inside = 1 - 1e-9;
  constexpr int precision_bits = 26;
  return -boost::math::tools::brent_find_minima(gain, -inside / (1 - mean), inside / mean,
                                                precision_bits)
              .second;
}

}  // namespace

double Sprt::log_likelihood_ratio(std::span<const std::int64_t> counts) const {
  return log_likelihood_loss(counts, expected_score(elo0)) -
         log_likelihood_loss(counts, expected_score(elo1));
}

double Sprt::bound() const { return std::log((1 - error_rate) / error_rate); }

Sprt::Outcome Sprt::outcome(std::span<const std::int64_t> counts) const {
  const double ratio = log_likelihood_ratio(counts);
  if (std::abs(ratio) < bound()) return Outcome::inconclusive;
  return ratio > 0 ? Outcome::better : Outcome::not_better;
}

}  // namespace icebreaker
