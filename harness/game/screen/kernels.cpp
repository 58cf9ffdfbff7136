// Highway compiles this file once for each instruction set.
#include "harness/game/screen/kernels.hpp"

#include "simulator/batch/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/game/screen/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & ICEBREAKER_VECTOR_TARGETS
HWY_BEFORE_NAMESPACE();
namespace icebreaker::screen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A sprite is a few dozen cells wide, so wider vectors would be half empty.
constexpr hn::CappedTag<Pixel, 8> pixel_tag;
constexpr hn::Repartition<std::uint16_t, decltype(pixel_tag)> pair_tag;
constexpr hn::Repartition<std::uint8_t, decltype(pixel_tag)> byte_tag;
constexpr hn::RebindToSigned<decltype(pixel_tag)> signed_tag;
constexpr std::ptrdiff_t lane_count = hn::MaxLanes(pixel_tag);
using Pixels = hn::Vec<decltype(pixel_tag)>;
using Pairs = hn::Vec<decltype(pair_tag)>;

HWY_INLINE Pairs red_and_blue(Pixels pixels) {
  return And(BitCast(pair_tag, pixels), Set(pair_tag, 0xff));
}
HWY_INLINE Pairs green_and_alpha(Pixels pixels) {
  return hn::ShiftRight<8>(BitCast(pair_tag, pixels));
}

// In both halves of each pixel.
HWY_INLINE Pairs alpha_of(Pixels pixels) {
  const Pixels alpha = hn::ShiftRight<24>(pixels);
  return BitCast(pair_tag, Or(alpha, hn::ShiftLeft<16>(alpha)));
}

HWY_INLINE Pixels joined(Pairs low, Pairs high) {
  return BitCast(pixel_tag, Or(low, hn::ShiftLeft<8>(high)));
}

HWY_INLINE Pairs times(Pairs values, Pairs factor) {
  return MulHigh(Add(Mul(values, factor), Set(pair_tag, 128)), Set(pair_tag, 257));
}

HWY_INLINE Pixels inverse_of(Pixels pixels) {
  const Pixels colours = Set(pixel_tag, 0xffffff);
  const Pixels white = And(joined(alpha_of(pixels), alpha_of(pixels)), colours);
  return Or(Sub(white, And(pixels, colours)), AndNot(colours, pixels));
}

void blend(CellRows cells, const Pixel* const* sources, const int* offsets, bool inverted) {
  for (std::ptrdiff_t column = 0; column < cells.columns; column += lane_count) {
    const auto indices = LoadU(signed_tag, offsets + column);
    const auto wanted = FirstN(pixel_tag, cells.columns - column);
    Pixels over = Zero(pixel_tag);
    Pairs clearness = Zero(pair_tag);
    for (std::ptrdiff_t row = 0; row < cells.rows; ++row) {
      if (row == 0 || sources[row] != sources[row - 1]) {
        over = IfThenElseZero(wanted, GatherIndex(pixel_tag, sources[row], indices));
        if (inverted) over = inverse_of(over);
        clearness = alpha_of(Not(over));
      }
      Pixel* place = cells.first + row * cells.stride + column;
      const Pixels under = LoadU(pixel_tag, place);
      StoreU(Add(over, joined(times(red_and_blue(under), clearness),
                              times(green_and_alpha(under), clearness))),
             pixel_tag, place);
    }
  }
}

void halve_to_grey(CellRows cells, const std::uint8_t* rounds_up, std::uint8_t* grey, int width) {
  const Pairs outer_weights = BitCast(pair_tag, Set(pixel_tag, 77 | 29 << 16));
  const Pairs green_weight = BitCast(pair_tag, Set(pixel_tag, 150));
  for (std::ptrdiff_t row = 0; row < cells.rows / 2; ++row) {
    const Pixel* upper = cells.first + 2 * row * cells.stride;
    const auto excess = Set(byte_tag, rounds_up[row] != 0 ? 0 : 1);
    const auto mixed_down = [&](std::ptrdiff_t column) HWY_ATTR {
      const auto first = BitCast(byte_tag, LoadU(pixel_tag, upper + column));
      const auto second = BitCast(byte_tag, LoadU(pixel_tag, upper + cells.stride + column));
      // Just below a half, an odd step up is rounded down.
      return BitCast(pixel_tag,
                     Sub(AverageRound(first, second), And(SaturatedSub(second, first), excess)));
    };
    for (std::ptrdiff_t column = 0; column < cells.columns; column += 2 * lane_count) {
      const Pixels left = mixed_down(column);
      const Pixels right = mixed_down(column + lane_count);
      const Pixels mixed =
          BitCast(pixel_tag, AverageRound(BitCast(byte_tag, ConcatEven(pixel_tag, right, left)),
                                          BitCast(byte_tag, ConcatOdd(pixel_tag, right, left))));
      const Pixels parts = BitCast(pixel_tag, Add(Mul(red_and_blue(mixed), outer_weights),
                                                  Mul(green_and_alpha(mixed), green_weight)));
      const Pixels sum = Add(Add(parts, hn::ShiftLeft<16>(parts)), Set(pixel_tag, 128 << 16));
      const hn::Rebind<std::uint8_t, decltype(pixel_tag)> grey_tag;
      StoreU(DemoteTo(grey_tag, BitCast(signed_tag, hn::ShiftRight<24>(sum))), grey_tag,
             grey + row * width + column / 2);
    }
  }
}

constexpr CanvasKernels kernels{blend, halve_to_grey};

}  // namespace
}  // namespace icebreaker::screen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace icebreaker {

const CanvasKernels* canvas_kernels([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set == InstructionSet::avx512) return &screen::N_AVX3::kernels;
  if (set == InstructionSet::avx2) return &screen::N_AVX2::kernels;
  if (set == InstructionSet::ssse3) return &screen::N_SSSE3::kernels;
#elif defined(__aarch64__)
  if (set == InstructionSet::neon) return &screen::HWY_NAMESPACE::kernels;
#endif
  return nullptr;
}

}  // namespace icebreaker
#endif
