#include "simulator/sound/clip.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace icebreaker {
namespace {

// A place in a file has this many fractional bits.
constexpr int place_bits(OpenAl version) { return version == OpenAl::v1_23_1 ? 16 : 12; }

// The library tabulates Catmull-Rom's weights, and moves linearly between its entries.
constexpr int table_bits = 5;
constexpr auto cubic_weights = [] {
  std::array<std::array<float, 4>, (1 << table_bits) + 1> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const float t = static_cast<float>(i) / (1 << table_bits);
    const float square = t * t;
    const float cube = square * t;
    table[i] = {(-cube + 2 * square - t) / 2, (3 * cube - 5 * square + 2) / 2,
                (-3 * cube + 4 * square + t) / 2, (cube - square) / 2};
  }
  return table;
}();

}  // namespace

std::int64_t Clip::step(OpenAl version) const {
  return ((std::int64_t{rate_} << place_bits(version)) + sample_rate / 2) / sample_rate;
}

int Clip::blocks(OpenAl version) const {
  const std::int64_t stride = block_samples * step(version);
  return static_cast<int>(((std::ssize(samples_) << place_bits(version)) + stride - 1) / stride);
}

// Quirk: a sound that is not looped keeps its last value.
float Clip::sample(std::int64_t index, bool looped) const {
  if (index < 0) return 0;
  if (index < std::ssize(samples_)) return samples_[index];
  return looped ? samples_[index % std::ssize(samples_)] : samples_.back();
}

// Every sample after `last_index` takes that one's value.
void Clip::resample_cubically(Place place, std::span<float> out, std::int64_t last_index) const {
  constexpr int bits = place_bits(OpenAl::v1_23_1);
  constexpr int between_entries = 1 << (bits - table_bits);
  const std::int64_t stride = step(OpenAl::v1_23_1);
  std::int64_t at = place.block * block_samples * stride;
  std::int64_t window_index = (at >> bits) - 4;
  std::array<float, 4> window{};  // The samples from one before that index to two after it.
  for (float& value : out) {
    for (; window_index < at >> bits; ++window_index) {
      window = {window[1], window[2], window[3],
                sample(std::min(window_index + 3, last_index), place.looped)};
    }
    const int fraction = static_cast<int>(at & ((1 << bits) - 1));
    const auto& entry = cubic_weights[fraction / between_entries];
    const auto& next = cubic_weights[fraction / between_entries + 1];
    const float share = static_cast<float>(fraction % between_entries) / between_entries;
    value = 0;
    for (std::size_t i = 0; i < window.size(); ++i)
      value += (entry[i] + share * (next[i] - entry[i])) * window[i];
    at += stride;
  }
}

void Clip::resample_linearly(Place place, Block& out) const {
  constexpr int bits = place_bits(OpenAl::v1_17_2);
  const auto or_silence = [&](std::int64_t index) {
    return place.looped || index < std::ssize(samples_) ? sample(index, place.looped) : 0;
  };
  const std::int64_t stride = step(OpenAl::v1_17_2);
  std::int64_t at = place.block * block_samples * stride;
  for (float& value : out) {
    const float share = static_cast<float>(at & ((1 << bits) - 1)) / (1 << bits);
    const float before = or_silence(at >> bits);
    value = before + share * (or_silence((at >> bits) + 1) - before);
    at += stride;
  }
}

const float* Clip::block(Place place, OpenAl version, Block& room) const {
  if (version != OpenAl::v1_23_1) {
    resample_linearly(place, room);
    return room.data();
  }
  if (rate_ == sample_rate) {
    const std::int64_t start = place.block * block_samples;
    const std::int64_t index = place.looped ? start % std::ssize(samples_) : start;
    if (index + block_samples <= std::ssize(samples_)) return &samples_[index];
    for (int i = 0; i < block_samples; ++i) room[i] = sample(index + i, place.looped);
    return room.data();
  }
  if (place.block >= most_blocks_kept) {
    resample_cubically(place, room, INT64_MAX);
    return room.data();
  }
  Stretch& kept = (*kept_)[place.looped ? 1 : 0][place.block / blocks_in_a_stretch];
  const std::int64_t offset = place.block % blocks_in_a_stretch;
  if (!kept.is_ready.load(std::memory_order_acquire)) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (kept.samples.empty()) {
      kept.samples.resize(blocks_in_a_stretch * block_samples);
      resample_cubically({place.block - offset, place.looped}, kept.samples, INT64_MAX);
      kept.is_ready.store(true, std::memory_order_release);
    }
  }
  return &kept.samples[offset * block_samples];
}

void Clip::fading_block(Place place, std::span<float> out) const {
  constexpr int samples_searched = 24;
  const std::int64_t start =
      place.block * block_samples * step(OpenAl::v1_23_1) >> place_bits(OpenAl::v1_23_1);
  std::int64_t quietest = start;
  for (std::int64_t index = start + 1; index < start + samples_searched; ++index) {
    if (std::abs(sample(index, place.looped)) < std::abs(sample(quietest, place.looped)))
      quietest = index;
  }
  resample_cubically(place, out, quietest);
}

}  // namespace icebreaker
