#include "agents/prediction/rolling_forecast.hpp"

#include <bit>

#include "simulator/move_keys.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

bool same_fighter(const Fighter& a, const Fighter& b) {
  const int differences = (a.hp ^ b.hp) | (a.energy ^ b.energy) | (a.x ^ b.x) | (a.y ^ b.y) |
                          (a.vx ^ b.vx) | (a.vy ^ b.vy) | (a.timer ^ b.timer) |
                          (a.combo ^ b.combo) | (a.last_hit_frame ^ b.last_hit_frame);
  return differences == 0 && a.action == b.action && a.stance == b.stance &&
         a.facing_right == b.facing_right && a.control == b.control && a.confirmed == b.confirmed &&
         a.attack == b.attack;
}

bool same_fight(const auto& a, const State& b) {
  return a.frame == b.frame && same_fighter(a.fighters.p1, b.fighters.p1) &&
         same_fighter(a.fighters.p2, b.fighters.p2) &&
         std::ranges::equal(a.projectiles, b.projectiles);
}

}  // namespace

bool same_but_for_keys(const State& a, const State& b) { return same_fight(a, b); }

Levers RollingForecast::held_in(const State& shown) const {
  return command_for(held_action(shown.fighters[other(side_)])).last();
}

bool RollingForecast::go_on_from(const State& shown) {
  if (shown.frame >= frame() || shown.frame < frame() - std::min(steps_, length) ||
      held_in(shown) != held_ || !same_fight(path_[shown.frame % length], shown))
    return false;
  base_ = shown.frame;
  steps_ = frame() - base_;
  return true;
}

void RollingForecast::start_from(const State& shown) {
  copy_state(shown, forecast_.state);
  held_ = held_in(shown);
  base_ = shown.frame;
  steps_ = 0;
}

void RollingForecast::step(const Matchup& matchup, Key own_key, std::optional<bool> control) {
  State& state = forecast_.state;
  path_[state.frame % length].store(state);
  const Fighter& foe = state.fighters[other(side_)];
  their_chances_ = their_chances_ << 1 | (foe.control ? 1 : 0);
  const Key their_key = key_for(held_, key::none, foe.facing_right);
  icebreaker::step(
      state, matchup,
      side_ == Side::p1 ? PerSide<Key>{own_key, their_key} : PerSide<Key>{their_key, own_key});
  surprises_ = surprises_ << 1 | (control == !state.fighters[side_].control ? 1 : 0);
  ++steps_;
}

const Forecast& RollingForecast::result() {
  const std::uint32_t hidden = (1U << steps_) - 1;
  forecast_.surprising_frames = std::popcount(surprises_ & hidden);
  forecast_.their_free_frames = std::popcount(their_chances_ & hidden);
  forecast_.state.fighters[side_].keys.forget_before(base_ - history_frames);
  forecast_.state.fighters[other(side_)].keys.forget_before(base_);
  return forecast_;
}

}  // namespace icebreaker
