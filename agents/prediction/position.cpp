#include "agents/prediction/position.hpp"

namespace icebreaker {

Position::Position(const State& now, const Matchup& matchup, Side side, const ActionList& open)
    : self(now.fighters[side]),
      foe(now.fighters[other(side)]),
      character(matchup.characters[side]),
      options(open),
      reach(now, matchup, side),
      threat(first_threat(now, matchup, side)),
      hp(health(now, matchup, side)),
      foe_hp(health(now, matchup, other(side))),
      distance(distance_x(now, matchup)),
      room(room_behind(now, matchup, side)),
      foe_wait(frames_until_free(foe, matchup.characters[other(side)])),
      frames_left(matchup.round_frames - now.frame) {}

std::optional<int> Position::frames_to_hit(Action action) const {
  const std::optional<int> frames = reach.frames_to_hit(action);
  return frames && foe.stance == Stance::down && *frames < foe_wait ? std::nullopt : frames;
}

std::optional<Action> Position::best_attack(Preference preference, int frames, int energy) const {
  std::optional<Action> best;
  std::pair<int, int> best_merit;
  for (const Action action : options) {
    const Motion& motion = character[action];
    const std::optional<int> needed = frames_to_hit(action);
    if (!needed || *needed > frames || motion.cost() > energy) continue;
    const int damage = motion.attack.hit_damage;
    const std::array<std::pair<int, int>, 4> merits{
        {{-*needed, damage},
         {damage, -*needed},
         {-motion.frames, damage},
         {motion.attack.knocks_down ? 1 : 0, -*needed}}};
    const std::pair<int, int>& merit = merits[static_cast<int>(preference)];
    if (best && merit <= best_merit) continue;
    best = action;
    best_merit = merit;
  }
  return best;
}

Action Position::guard() const {
  return guard_against(threat ? threat->attack->type : AttackType::high, airborne());
}

}  // namespace icebreaker
