// A block of sound in the forms that a player is given.
#pragma once

#include "harness/game/sound/soundtrack.hpp"

namespace icebreaker {

inline constexpr std::size_t padded_samples = 1024;
inline constexpr std::size_t mel_bands = 80;
inline constexpr std::size_t mel_windows = 3;

enum class AudioForm : std::uint8_t {
  raw,     // Two channels of 800 values and 224 zeros.
  stereo,  // True left and right, of 800 each. The server has no such form.
  fft,     // For each raw channel, the real and then the imaginary parts of its transform.
  mel,     // For each raw channel, 80 bands by 3 windows.
};
inline constexpr std::array<std::string_view, 4> audio_form_names{"raw", "stereo", "fft", "mel"};

std::vector<std::size_t> shape_of(AudioForm form);

constexpr std::size_t size_of(AudioForm form) {
  constexpr std::array<std::size_t, 4> per_channel{padded_samples, block_samples,
                                                   2 * padded_samples, mel_bands * mel_windows};
  return 2 * per_channel[static_cast<int>(form)];
}

// Quirk: 7.x takes the block's first half for one channel and its second for the other, so each
// has left and right in turn. 5.2 splits it properly.
void write_audio(const SoundBlock& block, SoundMaker maker, AudioForm form, std::span<float> out);

// The block from which 7.x made these bytes of raw data. Any other length is silence.
SoundBlock block_in_raw(std::string_view bytes);
// From a generator's answer, which is floats or 16-bit integers. Any other length is silence.
SoundBlock block_in_answer(std::string_view bytes);

inline std::string_view bytes_in(std::span<const float> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace icebreaker
