#include "harness/game/pyftg/audio_field.hpp"

#include "harness/game/pyftg/proto3.hpp"
#include "harness/game/sound/audio_data.hpp"

namespace icebreaker::pyftg {

std::string encode_audio(const SoundBlock& block) {
  std::array<float, size_of(AudioForm::fft)> room;
  const auto in_form = [&](AudioForm form) {
    const std::span values = std::span(room).first(size_of(form));
    write_audio(block, SoundMaker::generator, form, values);
    return bytes_in(values);
  };
  Writer audio;
  audio.text(AudioField::raw_data, in_form(AudioForm::raw));
  const std::string_view transforms = in_form(AudioForm::fft);
  const std::size_t part = transforms.size() / 4;
  for (const std::size_t start : {std::size_t{0}, 2 * part}) {
    audio.message(AudioField::fft_data,
                  Writer()
                      .text(FftField::real_data, transforms.substr(start, part))
                      .text(FftField::imaginary_data, transforms.substr(start + part, part))
                      .bytes());
  }
  audio.text(AudioField::spectrogram_data, in_form(AudioForm::mel));
  return Writer().message(GameStateField::audio_data, audio.bytes()).bytes();
}

std::string_view silent_audio() {
  static const std::string bytes = encode_audio({});
  return bytes;
}

std::string encode_raw_audio(const SoundBlock& block) {
  std::array<float, size_of(AudioForm::raw)> raw;
  write_audio(block, SoundMaker::generator, AudioForm::raw, raw);
  return Writer()
      .message(GameStateField::audio_data,
               Writer().text(AudioField::raw_data, bytes_in(raw)).bytes())
      .bytes();
}

}  // namespace icebreaker::pyftg
