// The Gaussian likelihood out-of-distribution score: how familiar a state looks to a policy.
#pragma once

#include <span>
#include <vector>

namespace icebreaker {

// A diagonal Gaussian over a network's features, for each action that was taken.
class Glod {
 public:
  Glod(int actions, int features);

  void add(int action, std::span<const float> features);
  // Call it once, after the last add().
  void fit();
  // The best action's log-likelihood. Lower is stranger. The original also subtracts a mean over
  // the whole batch, which changes no ranking.
  [[nodiscard]] double score(std::span<const float> features) const;

 private:
  struct Gaussian {
    int samples = 0;
    std::vector<double> mean;
    std::vector<double> variance;  // Until fit(), the sum of squared deviations.
    double log_scale = 0;
  };

  std::vector<Gaussian> classes_;
};

// The chance that one of `high` outscores one of `low`, with a tie as half.
double area_under_roc(const std::vector<double>& high, std::vector<double> low);

}  // namespace icebreaker
