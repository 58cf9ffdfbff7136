// The columns of Motion.csv, listed once for every reader and writer.
#pragma once

#include <string_view>

#include "simulator/character.hpp"

namespace icebreaker {

// No number in a character file may exceed this, which keeps the longest round within 32 bits.
inline constexpr int max_character_value = 10000;

// Calls visit(name, field) in the official order, without the first column (motionName) and the
// last (Image). A field is an int, a bool, a Stance or an AttackType.
template <class AnyMotion, class Visit>
void for_each_column(AnyMotion& motion, Visit visit) {
  auto& attack = motion.attack;
  visit("frameNumber", motion.frames);
  visit("speedX", motion.speed_x);
  visit("speedY", motion.speed_y);
  visit("hitAreaLeft", motion.body.left);
  visit("hitAreaRight", motion.body.right);
  visit("hitAreaUp", motion.body.top);
  visit("hitAreaDown", motion.body.bottom);
  visit("state", motion.stance);
  visit("attack.hitAreaLeft", attack.box.left);
  visit("attack.hitAreaRight", attack.box.right);
  visit("attack.hitAreaUp", attack.box.top);
  visit("attack.hitAreaDown", attack.box.bottom);
  visit("attack.speedX", attack.speed_x);
  visit("attack.speedY", attack.speed_y);
  visit("attack.StartUp", attack.start_up);
  visit("attack.Active", attack.active);
  visit("attack.HitDamage", attack.hit_damage);
  visit("attack.GuardDamage", attack.guard_damage);
  visit("attack.StartAddEnergy", attack.start_energy);
  visit("attack.HitAddEnergy", attack.hit_energy);
  visit("attack.GuardAddEnergy", attack.guard_energy);
  visit("attack.GiveEnergy", attack.give_energy);
  visit("attack.ImpactX", attack.impact_x);
  visit("attack.ImpactY", attack.impact_y);
  visit("attack.GiveGuardRecov", attack.guard_stun);
  visit("attack.AttackType", attack.type);
  visit("attack.DownProp", attack.knocks_down);
  visit("cancelAbleFrame", motion.cancel_frame);
  visit("cancelAbleMotionLevel", motion.cancel_level);
  visit("motionLevel", motion.level);
  visit("control", motion.control);
  visit("landingFlag", motion.lands);
}

inline constexpr std::array<std::string_view, 4> stance_names{"STAND", "CROUCH", "AIR", "DOWN"};

}  // namespace icebreaker
