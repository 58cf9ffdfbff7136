#include "harness/game/sound/audio_data.hpp"

#include <cmath>
#include <cstring>
#include <kissfft/kissfft.hh>
#include <numbers>

namespace icebreaker {
namespace {

constexpr std::ptrdiff_t points = padded_samples;
constexpr std::ptrdiff_t bins = points / 2 + 1;

using Channel = std::array<double, points>;
using Spectrum = std::array<std::complex<double>, bins>;

Spectrum spectrum_of(const Channel& values) {
  static const kissfft<double> transform(points / 2, false);
  Spectrum spectrum;
  transform.transform_real(values.data(), spectrum.data());
  // The library packs the two real ends into the first.
  spectrum.back() = spectrum.front().imag();
  spectrum.front().imag(0);
  return spectrum;
}

// A triangle over some of the bins.
struct MelBand {
  std::ptrdiff_t first_bin = 0;
  std::vector<double> weights;
};

// Slaney's scale is linear up to 1,000 Hz, and logarithmic above.
std::array<MelBand, mel_bands> mel_filters() {
  const double per_mel = std::log(6.4) / 27;
  const double highest = 15 + std::log(sample_rate / 2000.0) / per_mel;
  const auto edge = [&](std::size_t number) {
    const double mel = highest * static_cast<double>(number) / (mel_bands + 1);
    return mel < 15 ? 200 * mel / 3 : 1000 * std::exp((mel - 15) * per_mel);
  };
  std::array<MelBand, mel_bands> bands;
  for (std::size_t band = 0; band < mel_bands; ++band) {
    const double low = edge(band);
    const double peak = edge(band + 1);
    const double high = edge(band + 2);
    for (std::ptrdiff_t bin = 0; bin < bins; ++bin) {
      const double hertz = static_cast<double>(bin) * sample_rate / points;
      const double height = std::min((hertz - low) / (peak - low), (high - hertz) / (high - peak));
      if (height <= 0) continue;
      if (bands[band].weights.empty()) bands[band].first_bin = bin;
      bands[band].weights.push_back(height * 2 / (high - low));
    }
  }
  return bands;
}

void write_fft(const Channel& values, float* out) {
  const Spectrum spectrum = spectrum_of(values);
  for (std::ptrdiff_t bin = 0; bin < points; ++bin) {
    const std::complex<double> value =
        bin < bins ? spectrum[bin] : std::conj(spectrum[points - bin]);
    // Adding 0 turns -0 into 0, so that silence is all zero bytes.
    out[bin] = static_cast<float>(value.real() + 0.0);
    out[points + bin] = static_cast<float>(value.imag() + 0.0);
  }
}

void write_mel(const Channel& values, float* out) {
  constexpr std::ptrdiff_t hop = 480;
  static const std::array<MelBand, mel_bands> bands = mel_filters();
  static const Channel hann = [] {
    Channel window;
    for (std::ptrdiff_t i = 0; i < points; ++i)
      window[i] = 0.5 - 0.5 * std::cos(2 * std::numbers::pi * static_cast<double>(i) / points);
    return window;
  }();
  for (std::ptrdiff_t window = 0; window < std::ptrdiff_t{mel_windows}; ++window) {
    Channel part;
    for (std::ptrdiff_t i = 0; i < points; ++i) {
      const std::ptrdiff_t place =
          std::abs(window * hop + i - points / 2);  // Reflected at each end.
      part[i] = hann[i] * values[std::min(place, 2 * (points - 1) - place)];
    }
    const Spectrum spectrum = spectrum_of(part);
    for (std::size_t band = 0; band < mel_bands; ++band) {
      const std::complex<double>* bin = &spectrum[bands[band].first_bin];
      double power = 0;
      for (const double weight : bands[band].weights) {
        power += weight * (bin->real() * bin->real() + bin->imag() * bin->imag());
        ++bin;
      }
      out[band * mel_windows + window] = static_cast<float>(power);
    }
  }
}

template <class Value>
void write_channel(const SoundBlock& block, std::ptrdiff_t channel, bool by_halves,
                   std::span<Value> out) {
  if (by_halves) {
    std::copy_n(&block[channel * block_samples], block_samples, out.begin());
  } else {
    for (std::ptrdiff_t i = 0; i < block_samples; ++i) out[i] = block[2 * i + channel];
  }
  std::fill(out.begin() + block_samples, out.end(), 0);
}

}  // namespace

std::vector<std::size_t> shape_of(AudioForm form) {
  if (form == AudioForm::fft) return {2, 2, padded_samples};
  if (form == AudioForm::mel) return {2, mel_bands, mel_windows};
  return {2, size_of(form) / 2};
}

void write_audio(const SoundBlock& block, SoundMaker maker, AudioForm form, std::span<float> out) {
  const bool by_halves = maker == SoundMaker::generator && form != AudioForm::stereo;
  const std::size_t size = size_of(form) / 2;
  for (const int channel : {0, 1}) {
    const std::span<float> own = out.subspan(channel * size, size);
    if (form == AudioForm::raw || form == AudioForm::stereo) {
      write_channel(block, channel, by_halves, own);
      continue;
    }
    Channel values;
    write_channel<double>(block, channel, by_halves, values);
    (form == AudioForm::fft ? write_fft : write_mel)(values, own.data());
  }
}

SoundBlock block_in_raw(std::string_view bytes) {
  SoundBlock block{};
  if (bytes.size() != size_of(AudioForm::raw) * sizeof(float)) return block;
  std::memcpy(block.data(), bytes.data(), sizeof block / 2);
  std::memcpy(&block[block_samples], &bytes[bytes.size() / 2], sizeof block / 2);
  return block;
}

SoundBlock block_in_answer(std::string_view bytes) {
  SoundBlock block{};
  if (bytes.size() == sizeof block) std::memcpy(block.data(), bytes.data(), sizeof block);
  std::array<std::int16_t, block.size()> integers{};
  if (bytes.size() != sizeof integers) return block;
  std::memcpy(integers.data(), bytes.data(), sizeof integers);
  std::ranges::transform(integers, block.begin(),
                         [](std::int16_t value) { return static_cast<float>(value) / INT16_MAX; });
  return block;
}

}  // namespace icebreaker
