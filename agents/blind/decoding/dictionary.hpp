// The blocks of a design's sounds, as one version of OpenAL would play them.
#pragma once

#include "agents/blind/decoding/signal.hpp"
#include "simulator/sound/sounds.hpp"

namespace icebreaker {

// One block of one sound, at a gain of 1.
struct Atom {
  [[nodiscard]] const Signal& signal(int channel) const {
    return channel == 0 ? signals.front() : signals.back();
  }
  [[nodiscard]] bool is_silent() const { return energy[0] + energy[1] < quietest; }

  static constexpr double quietest = 1e-9;  // About one step of 16 bits in one sample.

  Cue cue = Cue::music;
  int block = 0;
  std::vector<Signal> signals;  // One for a mono file.
  MidSide<double> energy{};
};

class Dictionary {
 public:
  using Entry = std::shared_ptr<const Atom>;
  // A voice is looked for only in its first blocks. Once found, it is followed to its end.
  static constexpr int searched_blocks = 64;

  // The sounds must outlive it.
  Dictionary(const Sounds& sounds, OpenAl version);

  [[nodiscard]] OpenAl version() const { return version_; }
  [[nodiscard]] const SoundLengths& lengths() const { return lengths_; }
  // Whether the sound has such a block.
  [[nodiscard]] bool has(Cue cue, int block) const {
    const int length = lengths_[static_cast<int>(cue)];
    return block >= 0 && length > 0 && (block < length || is_looped(cue));
  }
  [[nodiscard]] Entry atom(Cue cue, int block) const;
  // The effect's first blocks, from the first that is not silent.
  [[nodiscard]] std::span<const Entry> audible_blocks(Cue cue) const;

 private:
  const Sounds& sounds_;
  OpenAl version_;
  SoundLengths lengths_;
  std::array<std::vector<Entry>, cue_count> entries_;
};

}  // namespace icebreaker
