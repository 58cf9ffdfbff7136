// The field audio_data, which is most of a message. By itself, each of these is a message too.
#pragma once

#include <string>

#include "simulator/sound/clip.hpp"

namespace icebreaker::pyftg {

std::string encode_audio(const SoundBlock& block);
std::string_view silent_audio();
// Without the FFT and the spectrogram, for our own host, which makes those if they are read.
std::string encode_raw_audio(const SoundBlock& block);

}  // namespace icebreaker::pyftg
