// The part of turning a fight into sounds that every version of the game shares.
#pragma once

#include <utility>

#include "simulator/contact.hpp"
#include "simulator/sound/voices.hpp"

namespace icebreaker {

inline constexpr int music_voice = 0;

struct SoundedFrame {
  const PerSide<Fighter>& before;
  const State& present;
  // Only 5.2's sounds need these.
  std::span<const Contact> contacts;
  std::span<const FighterEvent> events;
};

// One fighter's voices, for one round.
class FighterVoices {
 public:
  static constexpr int low_hp = 50;
  // One more than there are slots, since a new voice starts before an old one stops.
  static constexpr int projectile_voices = 4;
  enum class Role : std::uint8_t { move, walk, impact, energy, border, heart, projectile };

  explicit FighterVoices(Side side) : first_(1 + static_cast<int>(side) * voices_each) {}

  // Of any voice but the music's.
  static Side owner_of(int voice) { return voice <= voices_each ? Side::p1 : Side::p2; }
  static Role role_of(int voice) {
    return std::min(static_cast<Role>((voice - 1) % voices_each), Role::projectile);
  }

  int operator[](Role role) const { return first_ + static_cast<int>(role); }
  [[nodiscard]] int projectile(std::ptrdiff_t slot) const {
    return (*this)[Role::projectile] + static_cast<int>(slot);
  }

  // A crouch or a walk sounds once for as long as it goes on.
  void crouch(Bearing bearing, Voices& voices) {
    if (!std::exchange(crouches_, true))
      voices.play((*this)[Role::move], cue_of(Action::crouch), bearing);
  }
  void start_walking(Action action, Bearing bearing, Voices& voices) {
    if (std::exchange(walking_, action) != action)
      voices.play((*this)[Role::walk], cue_of(action), bearing);
  }
  void forget_crouch_and_walk() {
    crouches_ = false;
    walking_.reset();
  }

  // These two are for once a frame.
  void follow_stance(const Fighter& fighter, Bearing bearing, Voices& voices) {
    if (fighter.stance != Stance::crouch) crouches_ = false;
    if (fighter.vx != 0 && fighter.stance != Stance::air)
      return voices.move((*this)[Role::walk], bearing);
    voices.stop((*this)[Role::walk]);
    walking_.reset();
  }
  void follow_energy(const Fighter& fighter, Bearing own_corner, Voices& voices) {
    if (fighter.energy < energy_that_sounds()) return;
    energy_mark_ = fighter.energy;
    voices.play((*this)[Role::energy], Cue::energy, own_corner);
  }

  [[nodiscard]] int energy_that_sounds() const { return energy_mark_ + gain_that_sounds; }
  // Equal for two fighters on whom the same crouch and walk would sound.
  [[nodiscard]] int latches() const {
    return 2 * index_of(walking_.value_or(Action::neutral)) + (crouches_ ? 1 : 0);
  }

 private:
  static constexpr int gain_that_sounds = 51;
  static constexpr int voices_each = static_cast<int>(Role::projectile) + projectile_voices;
  static_assert(1 + 2 * voices_each == Voices::count);

  int first_;
  std::optional<Action> walking_;
  bool crouches_ = false;
  int energy_mark_ = 0;
};

}  // namespace icebreaker
