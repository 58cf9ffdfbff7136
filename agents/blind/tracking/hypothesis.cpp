#include "agents/blind/tracking/hypothesis.hpp"

namespace icebreaker {
namespace {

// A fighter in one of these can change to any other at once, and silently.
bool is_waiting(const Fighter& fighter) {
  return fighter.control && sounding_of(fighter.action) == Sounding::silent;
}

}  // namespace

std::uint64_t Hypothesis::signature(Side own) const {
  std::uint64_t hash = record.explained;
  const auto add = [&](auto... values) {
    constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15U;
    ((hash = (std::rotl(hash, 23) ^ static_cast<std::uint64_t>(values)) * multiplier), ...);
  };
  add(record.matchup->rules, state.fighters[own].keys.runs, state.fighters[own].keys.previous);
  for (const Side side : both_sides) {
    const Fighter& f = state.fighters[side];
    add(f.x, f.y, f.vx, f.vy, f.facing_right, f.confirmed, is_waiting(f) ? Action::stand : f.action,
        f.control ? 0 : f.timer, record.sound.voices_of(side).latches());
  }
  for (const Attack& projectile : state.projectiles) add(projectile.left, projectile.action);
  return hash;
}

}  // namespace icebreaker
