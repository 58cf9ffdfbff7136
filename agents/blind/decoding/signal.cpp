#include "agents/blind/decoding/signal.hpp"

namespace icebreaker {

Signal emphasised(const float* samples) {
  constexpr float emphasis = 0.95F;
  Signal signal{};
  for (std::size_t i = 1; i < signal.size(); ++i)
    signal[i] = samples[skipped_samples + i] - emphasis * samples[skipped_samples + i - 1];
  return signal;
}

MidSide<Signal> emphasised(const float* left, const float* right, int stride) {
  MidSide<Clip::Block> channels;
  for (int i = 0; i < block_samples; ++i, left += stride, right += stride) {
    channels[0][i] = (*left + *right) / 2;
    channels[1][i] = (*right - *left) / 2;
  }
  return {emphasised(channels[0].data()), emphasised(channels[1].data())};
}

double dot(const Signal& a, const Signal& b) {
  // The compiler's own vectors, since it would otherwise vectorise across the wrong loop.
  using Lanes = float __attribute__((vector_size(16), aligned(4), may_alias));
  constexpr std::size_t lanes = 4;
  constexpr std::size_t chains = 4;
  static_assert(std::tuple_size_v<Signal> % (lanes * chains) == 0);
  const auto* x = reinterpret_cast<const Lanes*>(a.data());
  const auto* y = reinterpret_cast<const Lanes*>(b.data());
  Lanes first{};
  Lanes second{};
  Lanes third{};
  Lanes fourth{};
  for (std::size_t i = 0; i < a.size() / lanes; i += chains) {
    first += x[i] * y[i];
    second += x[i + 1] * y[i + 1];
    third += x[i + 2] * y[i + 2];
    fourth += x[i + 3] * y[i + 3];
  }
  const Lanes sum = (first + second) + (third + fourth);
  return (double{sum[0]} + sum[1]) + (double{sum[2]} + sum[3]);
}

}  // namespace icebreaker
