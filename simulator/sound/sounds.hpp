// A design's sounds, once they have been read.
#pragma once

#include "simulator/sound/clip.hpp"
#include "simulator/sound/cue.hpp"

namespace icebreaker {

// A clip for each channel, and none if the design lacks it.
using Sound = std::vector<Clip>;

// In blocks, by cue. It is 0 for a sound that the design lacks.
using SoundLengths = std::array<int, cue_count>;

class Sounds {
 public:
  Sound& operator[](Cue cue) { return sounds_[static_cast<int>(cue)]; }
  const Sound& operator[](Cue cue) const { return sounds_[static_cast<int>(cue)]; }

  [[nodiscard]] bool empty() const { return std::ranges::all_of(sounds_, &Sound::empty); }
  [[nodiscard]] SoundLengths lengths(OpenAl version) const {
    SoundLengths blocks{};
    std::ranges::transform(sounds_, blocks.begin(), [&](const Sound& sound) {
      return sound.empty() ? 0 : sound.front().blocks(version);
    });
    return blocks;
  }

 private:
  std::array<Sound, cue_count> sounds_;
};

}  // namespace icebreaker
