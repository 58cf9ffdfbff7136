// The observation "present-1": the predicted present, mirrored so that we always face right.
//
// Moves are described by what their frame data would do from here, so that a policy carries over
// to characters it has never seen. Weights depend on every value and its place: to change one, add
// a version and keep this one.
#pragma once

#include <span>

#include "agents/neural/kernels/kernels.hpp"
#include "agents/prediction/forecast.hpp"

namespace icebreaker {

inline constexpr int present_observation_size = 174;

class PresentEncoder {
 public:
  // The matchup must outlive this, and its motions must not change.
  explicit PresentEncoder(const Matchup& matchup, InstructionSet set = best_instruction_set())
      : matchup_(matchup),
        kernels_(neural_kernels(set)),
        attacks_{AttackTable(matchup.characters.p1), AttackTable(matchup.characters.p2)} {}

  // Every value is from -1 to 1.
  void encode(const Forecast& forecast, Side side, std::span<float> values) const;

 private:
  const Matchup& matchup_;
  const NeuralKernels& kernels_;
  PerSide<AttackTable> attacks_;
};

// For a single observation.
inline void encode_present(const Forecast& forecast, const Matchup& matchup, Side side,
                           std::span<float> values) {
  PresentEncoder(matchup).encode(forecast, side, values);
}

}  // namespace icebreaker
