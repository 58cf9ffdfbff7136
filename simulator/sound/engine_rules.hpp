// The sounds of 5.2, which come from inside its engine.
#pragma once

#include "simulator/sound/fighter_voices.hpp"

namespace icebreaker {

class EngineRules {
 public:
  EngineRules(const Matchup& matchup, const State& start, Voices& voices);

  void apply(const SoundedFrame& frame, Voices& voices);
  [[nodiscard]] const FighterVoices& voices_of(Side side) const { return own_[side]; }

 private:
  using Role = FighterVoices::Role;

  void sound_contact(const Contact& contact, Voices& voices) const;
  void sound_action(const FighterEvent& event, SoundSlots& slots, Voices& voices);
  void follow(const FighterEvent& event, const SoundSlots& slots, Voices& voices);

  const Matchup* matchup_;
  AttackBook attacks_;
  PerSide<FighterVoices> own_;
  PerSide<std::array<int, 3>> projectile_x_{};
};

}  // namespace icebreaker
