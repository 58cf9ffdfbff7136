// What turns a fight into sounds, and the part of that which every version of the game shares.
#pragma once

#include <utility>

#include "harness/game/sound/mixer.hpp"

namespace icebreaker {

inline constexpr int music_voice = 0;

// One fighter's voices, for one round. The mixer must outlive it.
class FighterVoices {
 public:
  static constexpr int low_hp = 50;
  // One more than there are slots, since a new voice starts before an old one stops.
  static constexpr int projectile_voices = 4;

  FighterVoices(Mixer& played_on, Side side)
      : move(1 + static_cast<int>(side) * voices_each), mixer_(&played_on) {}

  const int move;
  const int walk = move + 1;
  const int impact = move + 2;
  const int energy = move + 3;
  const int border = move + 4;
  const int heart = move + 5;
  const int first_projectile = move + 6;

  // A crouch or a walk sounds once for as long as it goes on.
  void crouch(Bearing bearing) {
    if (!std::exchange(crouches_, true)) mixer_->play(move, cue_of(Action::crouch), bearing);
  }
  void start_walking(Action action, Bearing bearing) {
    if (std::exchange(walking_, action) != action)
      mixer_->play(walk, cue_of(action), bearing, Mixer::Repeat::looped);
  }
  void forget_crouch_and_walk() {
    crouches_ = false;
    walking_.reset();
  }

  // These two are for once a frame.
  void follow_stance(const Fighter& fighter, Bearing bearing) {
    if (fighter.stance != Stance::crouch) crouches_ = false;
    if (fighter.vx != 0 && fighter.stance != Stance::air) return mixer_->move(walk, bearing);
    mixer_->stop(walk);
    walking_.reset();
  }
  void follow_energy(const Fighter& fighter, Bearing own_corner) {
    constexpr int gain_that_sounds = 50;
    if (fighter.energy <= energy_mark_ + gain_that_sounds) return;
    energy_mark_ = fighter.energy;
    mixer_->play(energy, Cue::energy, own_corner);
  }

 private:
  static constexpr int voices_each = 6 + projectile_voices;
  static_assert(1 + 2 * voices_each == Mixer::voice_count);

  Mixer* mixer_;
  std::optional<Action> walking_;
  bool crouches_ = false;
  int energy_mark_ = 0;
};

// What turns one round's frames into sounds. The matchup and the mixer must outlive it.
class SoundRules {
 public:
  SoundRules() = default;
  SoundRules(const SoundRules&) = delete;
  SoundRules& operator=(const SoundRules&) = delete;
  virtual ~SoundRules() = default;

  // Takes the state after each frame that follows the round's start.
  virtual void apply(const State& present) = 0;
};

// Those of the official generator for 7.x, which sees only each frame's message.
std::unique_ptr<SoundRules> generator_rules(const Matchup& matchup, const State& start,
                                            Mixer& mixer);
// Those of 5.2, which sounds from inside its engine.
std::unique_ptr<SoundRules> engine_rules(const Matchup& matchup, const State& start, Mixer& mixer);

}  // namespace icebreaker
