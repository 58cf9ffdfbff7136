#include "agents/prediction/reach.hpp"

#include <algorithm>
#include <cstdlib>

#include "simulator/physics.hpp"

namespace icebreaker {
namespace {

Box moved(const Box& box, int x, int y) {
  return {box.left + x, box.right + x, box.top + y, box.bottom + y};
}

}  // namespace

Reach::Reach(const State& state, const Matchup& matchup, Side attacker)
    : self_(state.fighters[attacker]),
      foe_(state.fighters[other(attacker)]),
      character_(matchup.characters[attacker]),
      body_(self_.body(character_)),
      target_(foe_.body(matchup.characters[other(attacker)])),
      rules_(matchup.rules) {}

Box Reach::target_after(int frames) const {
  const Drift way = drift(foe_.vx, foe_.vy, floor_y - target_.bottom, frames);
  return moved(target_, std::max(-target_.left, std::min(way.x, stage_width - target_.right)),
               way.y);
}

std::optional<int> Reach::frames_to_hit(Action action) const {
  const Motion& motion = character_[action];
  const int vx = motion.speed_x == 0  ? self_.vx
                 : self_.facing_right ? motion.speed_x
                                      : -motion.speed_x;
  return frames_to_hit(motion, vx, self_.vy + motion.speed_y, 0);
}

std::optional<int> Reach::frames_to_present_hit() const {
  const Motion& motion = character_[self_.action];
  const int elapsed = motion.frames - self_.timer;
  const bool thrown = motion.attack.is_projectile() && elapsed >= motion.attack.start_up;
  if (self_.confirmed || thrown) return std::nullopt;
  return frames_to_hit(motion, self_.vx, self_.vy, elapsed);
}

std::optional<int> Reach::frames_to_hit(const Attack& projectile) const {
  const AttackData& attack = character_[projectile.action].attack;
  return frames_to_arrive(projectile.box(attack),
                          projectile.flies_left ? -attack.speed_x : attack.speed_x, attack.speed_y,
                          0, attack.active - projectile.age);
}

std::optional<int> Reach::frames_to_hit(const Motion& motion, int vx, int vy, int elapsed) const {
  const AttackData& attack = motion.attack;
  const int first = std::max(0, attack.start_up - elapsed);
  const int last = std::min(attack.start_up + attack.active - elapsed, farthest_frames);
  if (attack.type == AttackType::none || first > last) return std::nullopt;
  const Box box = self_.place(attack.box, character_);
  for (const int frames : {first, (first + last) / 2, last}) {
    Drift way = drift(vx, vy, floor_y - body_.bottom, frames);
    if (way.landed && ends_on_the_floor(motion, rules_)) break;
    if (attack.is_projectile()) {
      return frames_to_arrive(moved(box, way.x, way.y),
                              self_.facing_right ? attack.speed_x : -attack.speed_x, attack.speed_y,
                              first, attack.active);
    }
    const Box target = target_after(frames);
    // On the ground a body pushes the other, and does not pass through it.
    if (way.landed && target.bottom >= floor_y) {
      way.x = self_.facing_right ? std::min(way.x, std::max(0, target.left - body_.right))
                                 : std::max(way.x, std::min(0, target.right - body_.left));
    }
    if (moved(box, way.x, way.y).overlaps(target)) return frames;
  }
  return std::nullopt;
}

std::optional<int> Reach::frames_to_arrive(Box box, int vx, int vy, int delay, int lifetime) const {
  const Box waiting = target_after(delay);
  const int gap = vx < 0 ? box.left - waiting.right : waiting.left - box.right;
  const int flight = vx == 0 || gap <= 0 ? 0 : (gap + std::abs(vx) - 1) / std::abs(vx);
  if (flight > std::min(lifetime, farthest_frames)) return std::nullopt;
  Box target = target_after(delay + flight);
  target.left = waiting.left;
  target.right = waiting.right;
  if (!moved(box, vx * flight, vy * flight).overlaps(target)) return std::nullopt;
  return delay + flight;
}

int room_behind(const State& state, const Matchup& matchup, Side side) {
  const auto centre = [&](Side whose) {
    return state.fighters[whose].body(matchup.characters[whose]).centre_x();
  };
  return centre(side) < centre(other(side)) ? centre(side) : stage_width - centre(side);
}

std::optional<Threat> first_threat(const State& state, const Matchup& matchup, Side side) {
  const Side foe = other(side);
  const Reach reach(state, matchup, foe);
  std::optional<Threat> first;
  const auto consider = [&](std::optional<int> frames, Action action) {
    if (frames && (!first || *frames < first->frames))
      first = {*frames, &matchup.characters[foe][action].attack};
  };
  consider(reach.frames_to_present_hit(), state.fighters[foe].action);
  for (const Attack& projectile : state.projectiles) {
    if (projectile.owner() == foe) consider(reach.frames_to_hit(projectile), projectile.action);
  }
  return first;
}

}  // namespace icebreaker
