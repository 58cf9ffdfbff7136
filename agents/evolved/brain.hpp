// After Epicinium's NeuralNewt: a network looks at a grid picture of the fight, and sets the
// tactics of a decision tree.
#pragma once

#include "agents/evolved/tactics.hpp"
#include "agents/neural/weights.hpp"

namespace icebreaker {

// The observation "grid-1". Its channels are our body, theirs, our attacks, theirs, our HP and
// energy, and theirs. It is mirrored so that we face right.
struct Grid {
  static constexpr int channels = 6;
  static constexpr int height = 12;
  static constexpr int width = 24;

  Grid(const State& state, const Matchup& matchup, Side side);

  std::array<float, channels * height * width> cells{};
};

// Four convolutions and two dense layers, with no weights yet.
Weights blank_brain();

// One output for each number, and one for each option of each choice.
Tactics tactics_from(std::span<const float> outputs);

}  // namespace icebreaker
