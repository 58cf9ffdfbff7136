// Highway compiles this file once for each instruction set. The .inl files are its parts.
//
// AVX-512 takes AVX2's. With a character for each lane it could not shuffle columns, and games that
// wait at different times seldom fill 32 lanes.
#include "simulator/packed/kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "simulator/batch/targets.hpp"
#include "simulator/step.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simulator/packed/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & ICEBREAKER_VECTOR_TARGETS & ~HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace icebreaker::lanes::packed::HWY_NAMESPACE {
namespace {
using Lane = std::int16_t;
#include "simulator/batch/operators.inl"
#include "simulator/batch/vector.inl"
#include "simulator/packed/lane_tables.inl"
#include "simulator/batch/keys.inl"
#include "simulator/batch/rules.inl"
#include "simulator/packed/legs.inl"
constexpr LegQueue::Kernel kernel{lane_count, play_legs};
}  // namespace
}  // namespace icebreaker::lanes::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
// clang-format on

#if HWY_ONCE
namespace icebreaker::lanes {

const LegQueue::Kernel* leg_kernel_for([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set == InstructionSet::avx512 || set == InstructionSet::avx2) return &packed::N_AVX2::kernel;
  if (set == InstructionSet::ssse3) return &packed::N_SSSE3::kernel;
#elif defined(__aarch64__)
  if (set == InstructionSet::neon) return &packed::HWY_NAMESPACE::kernel;
#endif
  return nullptr;
}

}  // namespace icebreaker::lanes
#endif
