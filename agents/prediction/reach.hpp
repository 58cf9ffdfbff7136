// Quick questions about a position, answered from the frame data with no simulation.
#pragma once

#include <algorithm>

#include "simulator/move_keys.hpp"

namespace icebreaker {

// The actions that a button gives.
inline constexpr auto attack_actions = [] {
  std::array<Action, 31> attacks{};
  std::ranges::copy_if(all_actions, attacks.begin(),
                       [](Action action) { return command_for(action).button != key::none; });
  return attacks;
}();

// Nobody coasts for longer, and it keeps the arithmetic within an int.
inline constexpr int farthest_frames = 120;

inline bool ends_on_the_floor(const Motion& motion, RuleSet rules) {
  return motion.lands || (rules == RuleSet::v7_1 && motion.stance == Stance::air);
}

// How one fighter stands to the other. Both are taken to coast on at their present speeds.
class Reach {
 public:
  // The state and the matchup must outlive this.
  Reach(const State& state, const Matchup& matchup, Side attacker);

  // In how many frames this attack, begun now, would touch the opponent's body.
  [[nodiscard]] std::optional<int> frames_to_hit(Action action) const;
  // The same for the attack that the fighter is already making.
  [[nodiscard]] std::optional<int> frames_to_present_hit() const;
  // The same for one of its projectiles.
  [[nodiscard]] std::optional<int> frames_to_hit(const Attack& projectile) const;

 private:
  [[nodiscard]] std::optional<int> frames_to_hit(const Motion& motion, int vx, int vy,
                                                 int elapsed) const;
  [[nodiscard]] std::optional<int> frames_to_arrive(Box box, int vx, int vy, int delay,
                                                    int lifetime) const;
  [[nodiscard]] Box target_after(int frames) const;

  const Fighter& self_;
  const Fighter& foe_;
  const Character& character_;
  Box body_;
  Box target_;
  RuleSet rules_;
};

// Pixels between a fighter's centre and the wall at its back, as seen from its opponent.
int room_behind(const State& state, const Matchup& matchup, Side side);

// Frames until it can act, if nothing interrupts it. Being knocked down includes getting up.
inline int frames_until_free(const Fighter& fighter, const Character& character) {
  if (fighter.control) return 0;
  int frames = std::max(fighter.timer, 0);
  if (fighter.action == Action::change_down) frames += character[Action::down].frames;
  if (fighter.action == Action::change_down || fighter.action == Action::down)
    frames += character[Action::rise].frames;
  return frames;
}

struct Threat {
  int frames = 0;
  const AttackData* attack = nullptr;
};

// The opponent's attack or projectile that will reach this side first, if any will.
std::optional<Threat> first_threat(const State& state, const Matchup& matchup, Side side);

// The guard that stops this attack.
constexpr Action guard_against(AttackType type, bool airborne) {
  return airborne                     ? Action::air_guard
         : type == AttackType::middle ? Action::stand_guard
                                      : Action::crouch_guard;
}

}  // namespace icebreaker
