// Which instruction sets Highway compiles a kernel for. This comes before Highway's own headers.
#pragma once

#if defined(__x86_64__)
// Or -march=native would drop the sets below its own, and refuse one above ours.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL
#define ICEBREAKER_VECTOR_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_SSSE3)
#define ICEBREAKER_PLAIN_TARGET HWY_STATIC_TARGET
#elif defined(__aarch64__)
// SVE's vectors have no size, so no struct can hold them. Without it, the static target is NEON,
// which Highway's releases name differently.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
// This turns off its dispatch at run time. With that, it compiles NEON for processors with AES, and
// GCC will not inline such code into the standard library's.
#define TOOLCHAIN_MISS_SYS_AUXV_H
#define ICEBREAKER_VECTOR_TARGETS HWY_STATIC_TARGET
#define ICEBREAKER_PLAIN_TARGET HWY_BASELINE_SCALAR
#else
#define HWY_COMPILE_ONLY_STATIC
#define ICEBREAKER_VECTOR_TARGETS 0
#define ICEBREAKER_PLAIN_TARGET HWY_STATIC_TARGET
#endif
