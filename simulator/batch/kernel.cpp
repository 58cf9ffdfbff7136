// Highway compiles this file once for each instruction set. The .inl files are its parts.
#include "simulator/batch/kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "simulator/batch/links.hpp"
#include "simulator/batch/targets.hpp"
#include "simulator/step.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simulator/batch/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & ICEBREAKER_VECTOR_TARGETS
HWY_BEFORE_NAMESPACE();
namespace icebreaker::lanes::HWY_NAMESPACE {
namespace {
using Lane = std::int16_t;
#include "simulator/batch/operators.inl"
#include "simulator/batch/vector.inl"
#include "simulator/batch/shared_tables.inl"
#include "simulator/batch/keys.inl"
#include "simulator/batch/rules.inl"
#include "simulator/batch/pilot.inl"
#include "simulator/batch/run.inl"
#include "simulator/batch/script.inl"
#include "simulator/batch/links.inl"
constexpr Kernels kernels{advance, play_scripts, play_links};
}  // namespace
}  // namespace icebreaker::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
// clang-format on

#if HWY_ONCE
namespace icebreaker::lanes {

const Kernels* kernels_for([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set == InstructionSet::avx512) return &N_AVX3::kernels;
  if (set == InstructionSet::avx2) return &N_AVX2::kernels;
  if (set == InstructionSet::ssse3) return &N_SSSE3::kernels;
#elif defined(__aarch64__)
  if (set == InstructionSet::neon) return &HWY_NAMESPACE::kernels;
#endif
  return nullptr;
}

}  // namespace icebreaker::lanes
#endif
