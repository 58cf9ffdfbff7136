// Highway compiles this file once for each instruction set. The .inl files are its parts.
#include "agents/neural/kernels/kernels.hpp"

#include <algorithm>
#include <limits>

#include "agents/portable_math.hpp"
#include "simulator/batch/targets.hpp"
#include "simulator/physics.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "agents/neural/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & (ICEBREAKER_VECTOR_TARGETS | ICEBREAKER_PLAIN_TARGET)
HWY_BEFORE_NAMESPACE();
namespace icebreaker::neural::HWY_NAMESPACE {
namespace {
using Lane = std::int32_t;
#include "simulator/batch/operators.inl"
#include "agents/neural/kernels/floats.inl"
#include "agents/neural/kernels/matrix.inl"
#include "agents/neural/kernels/softmax.inl"
#include "agents/neural/kernels/reach.inl"
constexpr NeuralKernels kernels{drop_zeros, multiply, softmax, reach, spin};
}  // namespace
}  // namespace icebreaker::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_TARGET == ICEBREAKER_PLAIN_TARGET
namespace icebreaker::neural {
namespace plain = HWY_NAMESPACE;
}
#endif
// clang-format on

#if HWY_ONCE
namespace icebreaker {

const NeuralKernels& neural_kernels([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set == InstructionSet::avx512) return neural::N_AVX3::kernels;
  if (set == InstructionSet::avx2) return neural::N_AVX2::kernels;
  if (set == InstructionSet::ssse3) return neural::N_SSSE3::kernels;
#elif defined(__aarch64__)
  if (set == InstructionSet::neon) return neural::HWY_NAMESPACE::kernels;
#endif
  return neural::plain::kernels;
}

}  // namespace icebreaker
#endif
