#include "simulator/rebalance.hpp"

#include <algorithm>

#include "simulator/motion_columns.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

Character rebalanced(Character character, std::uint64_t seed, int spread_percent) {
  Random random(seed);
  const auto bounded = [](int value) {
    return std::clamp(value, -max_character_value, max_character_value);
  };
  const auto varied = [&](int value) {
    const int hundredths = value * (100 + random.between(-spread_percent, spread_percent));
    return bounded((hundredths + (value < 0 ? -50 : 50)) / 100);
  };
  for (Motion& motion : character.motions) {
    AttackData& attack = motion.attack;
    if (attack.type == AttackType::none) continue;
    for (int* value :
         {&attack.start_up, &attack.active, &attack.hit_damage, &attack.guard_damage,
          &attack.start_energy, &attack.hit_energy, &attack.give_energy, &attack.impact_x}) {
      *value = varied(*value);
    }
    attack.box.right = bounded(attack.box.left + varied(attack.box.right - attack.box.left));
    // The attack must still come out before its action ends.
    motion.frames = bounded(std::max(varied(motion.frames), attack.start_up + 2));
    if (motion.cancel_frame > 0) motion.cancel_frame = varied(motion.cancel_frame);
  }
  return character;
}

}  // namespace icebreaker
