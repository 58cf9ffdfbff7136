// A sound file, as libsndfile reads it.
#pragma once

#include "harness/base/support/files.hpp"
#include "simulator/sound/clip.hpp"

namespace icebreaker {

inline constexpr std::size_t largest_sound_file = 256 << 20;
inline constexpr std::int64_t most_sound_samples = 100'000'000;  // 17 minutes of stereo at 48 kHz.

struct Wave {
  int rate = 0;
  std::vector<std::vector<float>> channels;  // One or two, from -1 to 1.
  // Such as "24-bit", if the official generator would not take it.
  std::string unusual_format;
};

// Throws InputError if it is damaged, is no sound, or is past the limits.
Wave read_wave(const fs::path& path);

// Throws InputError if libsndfile is not installed.
void require_sound_library();

}  // namespace icebreaker
