// What is sounding, and where. It is a small value, so that a listener can try out many fights.
#pragma once

#include <bit>

#include "simulator/sound/panning.hpp"
#include "simulator/sound/sounds.hpp"

namespace icebreaker {

// Starts, moves and stops take effect at the beginning of the next block.
class Voices {
 public:
  static constexpr int count = 21;

  struct Voice {
    Cue cue = Cue::music;
    int block = 0;  // Of its sound, the next to be played.
    Bearing bearing;
    float own_gain = 1;
  };

  // The lengths must outlive it.
  explicit Voices(const SoundLengths& lengths) : lengths_(&lengths) {}

  // It replaces whatever that voice was playing.
  void play(int number, Cue cue, Bearing bearing, float own_gain = 1) {
    stop(number);
    if (length_of(cue) > 0) sounding_ |= 1U << number;
    voices_[number] = {cue, 0, bearing, own_gain};
  }
  void move(int number, Bearing bearing) { voices_[number].bearing = bearing; }
  void stop(int number) { sounding_ &= ~(1U << number); }

  [[nodiscard]] bool is_idle(int number) const { return (sounding_ >> number & 1) == 0; }
  const Voice& operator[](int number) const { return voices_[number]; }
  // Calls `visit` with the number of each that is sounding.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t rest = sounding_; rest != 0; rest &= rest - 1) visit(std::countr_zero(rest));
  }

  // Once a block has been played.
  void advance() {
    for_each([&](int number) {
      Voice& voice = voices_[number];
      if (++voice.block >= length_of(voice.cue) && !is_looped(voice.cue)) stop(number);
    });
  }

 private:
  [[nodiscard]] int length_of(Cue cue) const { return (*lengths_)[static_cast<int>(cue)]; }

  const SoundLengths* lengths_;
  std::uint32_t sounding_ = 0;  // A bit for each voice.
  std::array<Voice, count> voices_;
};

}  // namespace icebreaker
