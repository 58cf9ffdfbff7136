// Simultaneous perturbation stochastic approximation (Spall, 1992).
//
// Candidates come in pairs on opposite sides of a centre, and the centre moves toward the better
// of each. Steps are scaled by the noise seen so far, so no setting depends on the score's units.
#pragma once

#include "harness/jobs/tuning/optimiser.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

class Spsa : public Optimiser {
 public:
  // Throws InputError unless `tuned` names one or more numbers of the agent's.
  Spsa(AgentSpec start, const std::vector<std::string>& tuned, const TuningSettings& settings,
       std::uint64_t seed);

  [[nodiscard]] std::vector<AgentSpec> candidates() const override;
  void tell(std::span<const double> scores) override;
  // The mean of the centres in the run's second half.
  [[nodiscard]] AgentSpec winner() const override;
  [[nodiscard]] Table description() const override;

 private:
  using Point = std::vector<double>;  // From 0 to 1 across each range.

  void draw_directions();
  [[nodiscard]] AgentSpec agent_at(const Point& point) const;

  AgentSpec start_;
  std::vector<Parameter> parameters_;
  TuningSettings settings_;
  Random random_;
  Point centre_;
  Point average_;
  std::vector<Point> directions_;
  double squared_differences_ = 0;
  int generation_ = 0;
};

}  // namespace icebreaker
