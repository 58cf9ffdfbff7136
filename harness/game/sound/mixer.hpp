// What OpenAL Soft does for the game: it places voices around a listener, and adds them up.
#pragma once

#include <boost/container/small_vector.hpp>

#include "harness/game/sound/design.hpp"

namespace icebreaker {

struct Gains {
  float left = 0;
  float right = 0;
  bool operator==(const Gains&) const = default;
};

// A source's place from the listener, to the right and behind.
struct Bearing {
  int right = 0;
  int behind = 0;
};

Gains gains_at(Bearing bearing, double own_gain, OpenAl version);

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

// Starts, moves and stops take effect at the beginning of the next block.
class Mixer {
 public:
  static constexpr int voice_count = 21;
  enum class Repeat : bool { once, looped };

  // The design must outlive it.
  Mixer(const SoundDesign& design, OpenAl version) : design_(design), version_(version) {}

  // It replaces whatever that voice was playing.
  void play(int voice, Cue cue, Bearing bearing, Repeat repeat = Repeat::once, double gain = 1);
  void move(int voice, Bearing bearing);
  void stop(int voice);
  void stop_all();
  [[nodiscard]] bool is_idle(int voice) const { return (sounding_ >> voice & 1) == 0; }

  // Plays one block.
  void advance(BlockPlan& plan);

 private:
  struct Voice {
    const Sound* sound = nullptr;
    Clip::Place place;
    double own_gain = 1;
    Gains gains;  // Those of its last block.
    Gains wanted;
  };

  static void add_parts(const Voice& voice, Gains to, bool is_fading, BlockPlan& plan);

  const SoundDesign& design_;
  OpenAl version_;
  std::uint32_t sounding_ = 0;  // A bit for each voice.
  std::array<Voice, voice_count> voices_;
  BlockPlan fades_;
};

}  // namespace icebreaker
