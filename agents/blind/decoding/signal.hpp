// One channel of one block, in the form in which blocks are compared.
#pragma once

#include "simulator/sound/panning.hpp"

namespace icebreaker {

// OpenAL 1.23.1 does all its ramps and fades in a block's first samples, so those are left out.
inline constexpr int skipped_samples = 64;
using Signal = std::array<float, block_samples - skipped_samples>;

// Half the sum of the ears, and half their difference. Music in the middle is absent from the
// second, so effects can be told there even under music that we do not know.
template <class T>
using MidSide = std::array<T, 2>;
inline constexpr std::array both_channels{0, 1};

inline MidSide<double> mid_and_side(Gains gains) {
  return {(gains.left + gains.right) / 2.0, (gains.right - gains.left) / 2.0};
}

// With the high frequencies raised. Otherwise any two low sounds look alike in so short a time.
Signal emphasised(const float* samples);
MidSide<Signal> emphasised(const float* left, const float* right, int stride);

// Its sums are taken in one order, so it gives the same bits everywhere.
double dot(const Signal& a, const Signal& b);

}  // namespace icebreaker
