#include "agents/icebreaker/network/evaluation_cache.hpp"

#include <bit>

namespace icebreaker {
namespace {

// Rollouts that run side by side come back to a belief later than those that run in turn.
constexpr unsigned entries_per_row = 1024;
constexpr unsigned most_entries = 4096;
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

EvaluationCache::EvaluationCache(const Policy& policy, const Matchup& matchup, int largest_batch)
    : policy_(policy),
      matchup_(matchup),
      tables_(matchup),
      batch_(policy),
      keys_(std::min(entries_per_row * std::bit_ceil(unsigned(largest_batch)), most_entries)),
      opinions_(keys_.size()),
      new_opinions_(largest_batch) {}

void EvaluationCache::begin_batch() {
  for (std::size_t row = 0; row < new_keys_.size(); ++row) {
    keys_[slot_of(new_keys_[row])] = new_keys_[row];
    opinions_[slot_of(new_keys_[row])] = new_opinions_[row];
  }
  new_keys_.clear();
  batch_.clear();
}

const Policy::Opinion& EvaluationCache::ask(const Forecast& belief, Side side) {
  const std::uint64_t key = key_of(belief, side);
  if (keys_[slot_of(key)] == key) return opinions_[slot_of(key)];
  const auto row = std::ranges::find(new_keys_, key) - new_keys_.begin();
  if (row == batch_.size()) {
    new_keys_.push_back(key);
    const ActionMask mask =
        tables_.masks[side].options(belief.state.fighters[side], matchup_.characters[side]);
    encode_present(belief, matchup_, tables_, side, batch_.add(mask));
  }
  return new_opinions_.at(row);
}

void EvaluationCache::evaluate() {
  batch_.evaluate();
  evaluations_ += batch_.size();
  for (int row = 0; row < batch_.size(); ++row) {
    new_opinions_[row] = batch_.opinion(row);
    new_opinions_[row].value *= hp_per_value;
  }
}

const Policy::Opinion& EvaluationCache::of(const Forecast& belief, Side side) {
  begin_batch();
  const Policy::Opinion& opinion = ask(belief, side);
  evaluate();
  return opinion;
}

double EvaluationCache::uncached_value(const Forecast& belief, Side side) const {
  PolicyBatch alone(policy_);
  const ActionMask mask =
      tables_.masks[side].options(belief.state.fighters[side], matchup_.characters[side]);
  encode_present(belief, matchup_, tables_, side, alone.add(mask));
  alone.evaluate();
  return hp_per_value * alone.opinion(0).value;
}

}  // namespace icebreaker
