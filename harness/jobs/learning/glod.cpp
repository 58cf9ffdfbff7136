#include "harness/jobs/learning/glod.hpp"

#include <algorithm>
#include <cmath>

namespace icebreaker {
namespace {

constexpr double unknown_variance = 0.01;
constexpr double least_variance = 1e-6;

}  // namespace

Glod::Glod(int actions, int features)
    : classes_(actions, {0, std::vector<double>(features), std::vector<double>(features)}) {}

// Welford's method.
void Glod::add(int action, std::span<const float> features) {
  Gaussian& gaussian = classes_[action];
  ++gaussian.samples;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const double deviation = features[i] - gaussian.mean[i];
    gaussian.mean[i] += deviation / gaussian.samples;
    gaussian.variance[i] += deviation * (features[i] - gaussian.mean[i]);
  }
}

void Glod::fit() {
  for (Gaussian& gaussian : classes_) {
    const bool known = gaussian.samples >= 2;
    if (!known) std::ranges::fill(gaussian.mean, 0);
    for (double& variance : gaussian.variance) {
      variance =
          known ? std::max(variance / (gaussian.samples - 1), least_variance) : unknown_variance;
      gaussian.log_scale -= std::log(variance) / 2;
    }
  }
}

double Glod::score(std::span<const float> features) const {
  std::vector<double> likelihoods;
  for (const Gaussian& gaussian : classes_) {
    double distance = 0;
    for (std::size_t i = 0; i < features.size(); ++i) {
      const double deviation = features[i] - gaussian.mean[i];
      distance += deviation * deviation / gaussian.variance[i];
    }
    likelihoods.push_back(gaussian.log_scale - distance / 2);
  }
  return std::ranges::max(likelihoods);
}

double area_under_roc(const std::vector<double>& high, std::vector<double> low) {
  std::ranges::sort(low);
  double wins = 0;
  for (const double score : high) {
    const auto ties = std::ranges::equal_range(low, score);
    wins += static_cast<double>(ties.begin() - low.begin()) + static_cast<double>(ties.size()) / 2;
  }
  return wins / static_cast<double>(high.size() * low.size());
}

}  // namespace icebreaker
