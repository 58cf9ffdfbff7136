// Highway compiles this file once for each instruction set. The .inl files are its parts.
#include "agents/neural/kernels/kernels.hpp"

#include <algorithm>
#include <limits>

#include "agents/portable_math.hpp"
#include "simulator/physics.hpp"

// clang-format off
#ifdef __x86_64__
// Or -march=native would drop the sets below its own, and refuse one above ours.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "agents/neural/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSSE3 | HWY_STATIC_TARGET)
HWY_BEFORE_NAMESPACE();
namespace icebreaker::neural::HWY_NAMESPACE {
namespace {
using Lane = std::int32_t;
#include "simulator/batch/operators.inl"
#include "agents/neural/kernels/matrix.inl"
#include "agents/neural/kernels/softmax.inl"
#include "agents/neural/kernels/reach.inl"
constexpr NeuralKernels kernels{drop_zeros, multiply, add_gradient, softmax, reach, spin};
}  // namespace
}  // namespace icebreaker::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
// clang-format on

#if HWY_ONCE
namespace icebreaker {

const NeuralKernels& neural_kernels([[maybe_unused]] InstructionSet set) {
#ifdef __x86_64__
  if (set == InstructionSet::avx512) return neural::N_AVX3::kernels;
  if (set == InstructionSet::avx2) return neural::N_AVX2::kernels;
  if (set == InstructionSet::ssse3) return neural::N_SSSE3::kernels;
#endif
  return neural::HWY_NAMESPACE::kernels;
}

}  // namespace icebreaker
#endif
