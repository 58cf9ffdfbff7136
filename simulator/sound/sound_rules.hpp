// What turns one round's frames into starts, moves and stops of voices. It may be copied.
#pragma once

#include <variant>

#include "simulator/sound/engine_rules.hpp"
#include "simulator/sound/generator_rules.hpp"

namespace icebreaker {

// Who makes the sound.
enum class SoundMaker : std::uint8_t {
  generator,  // That of 7.x. A player hears each frame with the next.
  engine,     // That of 5.2. A player hears each frame with that frame.
};

class SoundRules {
 public:
  // The matchup and the lengths must outlive it.
  SoundRules(SoundMaker maker, const Matchup& matchup, const State& start,
             const SoundLengths& lengths)
      : voices_(lengths),
        rules_(maker == SoundMaker::generator ? Rules(GeneratorRules(matchup, start, voices_))
                                              : Rules(EngineRules(matchup, start, voices_))) {}

  // Takes each frame that follows the start. It returns whether that frame has a block, and if so
  // the caller advances the voices.
  bool apply(const SoundedFrame& frame) {
    std::visit([&](auto& rules) { rules.apply(frame, voices_); }, rules_);
    // Quirk: 5.2 renders nothing on a round's first frame.
    return std::holds_alternative<GeneratorRules>(rules_) || frame.present.frame > 1;
  }

  Voices& voices() { return voices_; }
  [[nodiscard]] const FighterVoices& voices_of(Side side) const {
    return std::visit(
        [&](const auto& rules) -> const FighterVoices& { return rules.voices_of(side); }, rules_);
  }

 private:
  using Rules = std::variant<GeneratorRules, EngineRules>;

  Voices voices_;
  Rules rules_;
};

}  // namespace icebreaker
