// The sounds of the official generator for 7.x, which sees only each frame's message.
#pragma once

#include "simulator/sound/fighter_voices.hpp"

namespace icebreaker {

class GeneratorRules {
 public:
  GeneratorRules(const Matchup& matchup, const State& start, Voices& voices);

  void apply(const SoundedFrame& frame, Voices& voices);
  [[nodiscard]] const FighterVoices& voices_of(Side side) const { return sides_[side].own; }

 private:
  using Role = FighterVoices::Role;

  struct Follower {
    FighterVoices own;
    // As the fighter and its opponent were at its last update.
    Bearing centre;
    Action action = Action::neutral;
    Stance stance = Stance::stand;
    Action others_action = Action::neutral;

    std::optional<Action> last_move;  // It does not sound again until this is cleared.
    int last_bottom = floor_y;
    bool heart_has_beaten = false;
    std::array<std::optional<AttackIdentifier>, FighterVoices::projectile_voices> projectiles;
  };

  Box look_at(const State& state, Side side);
  void test_contact(const State& state, Side side, const Attack* attack, Voices& voices);
  void update(const State& state, Side side, Voices& voices);
  void sound_action(Side side, Action action, Voices& voices);
  void sound_fireball(Side side, Action action, Voices& voices);
  void follow_projectiles(Side side, Voices& voices);

  const Matchup* matchup_;
  AttackBook attacks_;
  PerSide<Follower> sides_;
};

}  // namespace icebreaker
