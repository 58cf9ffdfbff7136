// Highway compiles this file once for each instruction set. The .inl files are its parts.
#include "harness/jobs/learning/arithmetic/fixed_point.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "simulator/batch/targets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/jobs/learning/arithmetic/fixed_point.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & (ICEBREAKER_VECTOR_TARGETS | ICEBREAKER_PLAIN_TARGET)
HWY_BEFORE_NAMESPACE();
namespace icebreaker::fixed_point::HWY_NAMESPACE {
namespace {
using Lane = std::int32_t;
#include "simulator/batch/operators.inl"
#include "agents/neural/kernels/floats.inl"
#include "harness/jobs/learning/arithmetic/factors.inl"
#include "harness/jobs/learning/arithmetic/product.inl"
#include "harness/jobs/learning/arithmetic/softmax.inl"
constexpr LearningKernels kernels{transpose, round_rows, round_columns, multiply, add_rows, softmax, spin};
}  // namespace
}  // namespace icebreaker::fixed_point::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_TARGET == ICEBREAKER_PLAIN_TARGET
namespace icebreaker::fixed_point {
namespace plain = HWY_NAMESPACE;
}
#endif
// clang-format on

#if HWY_ONCE
namespace icebreaker {

const LearningKernels& learning_kernels([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set == InstructionSet::avx512) return fixed_point::N_AVX3::kernels;
  if (set == InstructionSet::avx2) return fixed_point::N_AVX2::kernels;
  if (set == InstructionSet::ssse3) return fixed_point::N_SSSE3::kernels;
#elif defined(__aarch64__)
  if (set == InstructionSet::neon) return fixed_point::HWY_NAMESPACE::kernels;
#endif
  return fixed_point::plain::kernels;
}

}  // namespace icebreaker
#endif
