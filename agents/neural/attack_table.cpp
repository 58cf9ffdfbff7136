#include "agents/neural/attack_table.hpp"

namespace icebreaker {

AttackTable::AttackTable(const Character& character) {
  const auto flag = [](bool value) { return value ? -1 : 0; };
  for (std::size_t number = 0; number < attack_actions.size(); ++number) {
    const int i = lanes[number];
    const Motion& motion = character[attack_actions[number]];
    const AttackData& attack = motion.attack;
    const int first = std::max(0, attack.start_up);
    const int last = std::min(attack.start_up + attack.active, farthest_frames);
    if (attack.type == AttackType::none || first > last) continue;
    from_ground[i] = flag(can_be_asked_for(attack_actions[number], false));
    from_air[i] = flag(can_be_asked_for(attack_actions[number], true));
    cost[i] = motion.cost();
    damage[i] = attack.hit_damage;
    speed_x[i] = motion.speed_x;
    speed_y[i] = motion.speed_y;
    left[i] = attack.box.left;
    right[i] = attack.box.right;
    top[i] = attack.box.top;
    bottom[i] = attack.box.bottom;
    for (const RuleSet rules : all_rule_sets)
      floor_ends_it[static_cast<int>(rules)][i] = flag(ends_on_the_floor(motion, rules));
    probes[0][i] = first;
    probes[1][i] = (first + last) / 2;
    probes[2][i] = last;
    flies[i] = flag(attack.is_projectile());
    flight_x[i] = attack.speed_x;
    flight_y[i] = attack.speed_y;
    lifetime[i] = std::min(attack.active, farthest_frames);
  }
}

}  // namespace icebreaker
