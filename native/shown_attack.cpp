#include "native/shown_attack.hpp"

#include "simulator/error.hpp"

namespace icebreaker {

ShownAttack shown_attack(const Attack& attack, const Matchup& matchup) {
  const AttackData& data = matchup.characters[attack.owner()][attack.action].attack;
  return {data,
          attack.left,
          attack.top,
          attack.age,
          attack.flies_left ? -data.speed_x : data.speed_x,
          attack.owner()};
}

Attack attack_from(const ShownAttack& shown, const Matchup& matchup) {
  const Character& character = matchup.characters[shown.owner];
  const auto* row = std::ranges::find(character.motions, shown.data, &Motion::attack);
  if (row == character.motions.end())
    throw InputError("An attack of ", character.name, " is in no row of its motion data.");
  return Attack{.left = shown.left,
                .top = shown.top,
                .age = static_cast<std::uint16_t>(shown.age),
                .action = static_cast<Action>(row - character.motions.begin()),
                .by_p2 = shown.owner == Side::p2,
                .flies_left = shown.data.is_projectile() && shown.vx != shown.data.speed_x};
}

}  // namespace icebreaker
