// One channel of a sound, and how OpenAL Soft brings it to the game's rate.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "simulator/types.hpp"

namespace icebreaker {

inline constexpr int sample_rate = 48'000;
// A block is the sound of one frame.
inline constexpr int block_samples = sample_rate / frames_per_second;

// Of a file.
inline constexpr int lowest_sample_rate = 1000;
inline constexpr int highest_sample_rate = 384'000;

// Left and right in turn.
using SoundBlock = std::array<float, std::size_t{2} * block_samples>;

// The official generator runs on whichever is installed, and 5.2 brings 1.17.2. There is no one
// official waveform: they differ in their resampling, their panning and their ramps.
enum class OpenAl : std::uint8_t { v1_17_2, v1_19_1, v1_23_1 };

// Any thread may read it.
class Clip {
 public:
  using Block = std::array<float, block_samples>;
  // A block of one playing.
  struct Place {
    std::int64_t block = 0;
    bool looped = false;
  };

  // There is at least one sample.
  Clip(std::vector<float> samples, int rate) : samples_(std::move(samples)), rate_(rate) {}

  // How many blocks it takes to play all of it.
  [[nodiscard]] int blocks(OpenAl version) const;
  // The block's samples, which it may write into `room`.
  [[nodiscard]] const float* block(Place place, OpenAl version, Block& room) const;
  // The beginning of that block, as 1.23.1 alters it for a voice that has ended.
  void fading_block(Place place, std::span<float> out) const;

  [[nodiscard]] std::span<const float> samples() const { return samples_; }
  [[nodiscard]] int rate() const { return rate_; }
  [[nodiscard]] double seconds() const { return static_cast<double>(samples_.size()) / rate_; }

 private:
  // Every playing has the same blocks, so the first minute's are resampled only once, a stretch
  // at a time.
  static constexpr std::int64_t most_blocks_kept = 3600;
  static constexpr std::int64_t blocks_in_a_stretch = 20;
  struct Stretch {
    std::atomic<bool> is_ready = false;
    std::vector<float> samples;
  };
  // When it is played once, and when it is looped.
  using Kept = std::array<std::array<Stretch, most_blocks_kept / blocks_in_a_stretch>, 2>;

  [[nodiscard]] std::int64_t step(OpenAl version) const;
  [[nodiscard]] float sample(std::int64_t index, bool looped) const;
  void resample_cubically(Place place, std::span<float> out, std::int64_t last_index) const;
  void resample_linearly(Place place, Block& out) const;

  std::vector<float> samples_;
  int rate_;
  std::unique_ptr<Kept> kept_ = std::make_unique<Kept>();
};

}  // namespace icebreaker
