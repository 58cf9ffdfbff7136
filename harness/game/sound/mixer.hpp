// What OpenAL Soft does for the game: it adds up the voices, with their ramps and fades.
#pragma once

#include <boost/container/small_vector.hpp>

#include "simulator/sound/voices.hpp"

namespace icebreaker {

// What a block is made of. Most blocks are never listened to, so they are mixed only on demand.
// The design must outlive it.
struct BlockPlan {
  struct Part {
    const Clip* clip;
    Clip::Place place;
    Gains from;
    Gains to;
    bool is_fading = false;
  };

  void mix(OpenAl version, SoundBlock& out) const;

  boost::container::small_vector<Part, 8> parts;
};

class Mixer {
 public:
  // The sounds must outlive it.
  Mixer(const Sounds& sounds, OpenAl version) : sounds_(sounds), version_(version) {}

  // Plays one block of the voices, and advances them.
  void advance(Voices& voices, BlockPlan& plan);

 private:
  // A voice that was heard in the last block.
  struct Heard {
    const Sound* sound = nullptr;
    Clip::Place place;  // Of its next block.
    Gains gains;
  };

  static void add_parts(const Heard& voice, Gains to, bool is_fading, BlockPlan& plan);

  const Sounds& sounds_;
  OpenAl version_;
  std::uint32_t sounded_ = 0;  // A bit for each voice.
  std::array<Heard, Voices::count> heard_;
  std::array<Bearing, Voices::count> bearings_;
};

}  // namespace icebreaker
