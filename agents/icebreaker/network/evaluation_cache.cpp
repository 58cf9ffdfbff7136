#include "agents/icebreaker/network/evaluation_cache.hpp"

namespace icebreaker {
namespace {

constexpr int entry_count = 1024;
// The clock changes an opinion so slowly that beliefs this close in time count as the same.
constexpr int frames_alike = 64;

std::uint64_t key_of(const Forecast& belief, Side side) {
  std::uint64_t key = 1;
  const auto mix = [&](auto... values) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    ((key = (key + static_cast<std::uint64_t>(values)) * odd), ...);
    key ^= key >> 32;
  };
  mix(side, belief.state.frame / frames_alike, belief.surprising_frames, belief.their_free_frames);
  for (const Side each : both_sides) {
    const Fighter& f = belief.state.fighters[each];
    mix(f.hp, f.energy, f.x, f.y, f.vx, f.vy, f.timer, f.combo);
    mix(f.action, f.facing_right, f.control, f.confirmed, f.attack.has_value());
  }
  for (const Attack& shot : belief.state.projectiles)
    mix(shot.left, shot.top, shot.age, shot.action, shot.by_p2);
  return key;
}

}  // namespace

EvaluationCache::EvaluationCache(const Policy& policy, const Matchup& matchup)
    : policy_(policy), matchup_(matchup), entries_(entry_count) {}

const Policy::Opinion& EvaluationCache::of(const Forecast& belief, Side side) {
  const std::uint64_t key = key_of(belief, side);
  Entry& entry = entries_[key % entry_count];
  if (entry.key != key) {
    encode_present(belief, matchup_, side, observation_);
    const ActionMask mask =
        mask_of(options_for(belief.state.fighters[side], matchup_.characters[side]));
    entry = {key, policy_.consider(observation_, mask, 1, scratch_)};
    entry.opinion.value *= hp_per_value;
  }
  return entry.opinion;
}

}  // namespace icebreaker
