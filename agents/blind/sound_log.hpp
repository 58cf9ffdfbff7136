// What has lately been heard, in terms of the game's cues. The decoder writes it, and the tracker
// reads it.
#pragma once

#include <deque>

#include "agents/blind/decoding/signal.hpp"
#include "simulator/sound/cue.hpp"

namespace icebreaker {

struct HeardVoice {
  [[nodiscard]] bool may_be(Cue cue) const { return scales[static_cast<int>(cue)] > 0; }

  // For each cue that may have made it, its gains over those of that cue's voice. Otherwise 0.
  std::array<float, cue_count> scales{};
  MidSide<double> gains{};
  MidSide<double> error{};  // Standard deviations.
  double certainty = 0;     // From 0 to 1.
  bool has_place = true;    // A stereo file has none.
};

// Both ends are included. A generator that runs late blurs the time.
struct FrameSpan {
  int first = 0;
  int last = 0;
};

struct Onset {
  int number = 0;
  FrameSpan frames;
  HeardVoice voice;
};

struct SoundLog {
  static constexpr int length = 48;  // In frames.

  using Loops = std::vector<HeardVoice>;
  struct Frame {
    // How far a sound that was not found can be taken not to have begun, from 0 to 1.
    double trust = 0;
    // The walks and projectiles that went on from earlier frames. Unknown unless it came on time.
    std::optional<Loops> loops;
  };

  Frame& operator[](int frame) { return frames[frame % length]; }
  const Frame& operator[](int frame) const { return frames[frame % length]; }

  std::deque<Onset> onsets;
  std::array<Frame, length> frames;
  // The onsets that have been added or revised since the tracker last looked.
  std::vector<Onset> news;

  // How soon each cue can be heard: 1 in its first block, less in a later one, and 0 if never.
  std::array<double, cue_count> audibility{};
  OpenAl version = OpenAl::v1_23_1;
};

}  // namespace icebreaker
