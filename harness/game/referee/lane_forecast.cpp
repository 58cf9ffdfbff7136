#include "harness/game/referee/lane_forecast.hpp"

#include <bit>
#include <memory>
#include <utility>

#include "simulator/move_keys.hpp"

namespace icebreaker {

Holding LaneForecast::holding_in(const PackedPast& past) const {
  const auto& foe = past.at(past.frame() - hidden_).game.fighters[other(side_)];
  const Levers lever = command_for(static_cast<Action>(foe.action)).last();
  return {static_cast<std::int16_t>(other(side_)), static_cast<std::int16_t>(lever & foe.control)};
}

bool LaneForecast::plan(const PackedPast& past, LegQueue& legs, void* owner) {
  const int now = planned_ = past.frame();
  const int shown = now - hidden_;
  const Holding holding = holding_in(past);
  if (std::exchange(held_, holding.lever) != holding.lever || fork_ < shown ||
      (reached_ >= 0 && game_.game.frame == outgrown)) {
    fork_ = shown;
    reached_ = -1;
  }
  const PackedGame* from = &game_;
  if (reached_ < 0) {
    while (fork_ < now && past.at(fork_ + 1).was_as_if_holding(other(side_), held_)) ++fork_;
    if (fork_ == now) return false;
    from = &past.at(reached_ = fork_);
  }
  legs.add({&past.rules(), from, &game_, past.keys_from(reached_), now - reached_, holding, owner});
  reached_ = now;
  return true;
}

const PackedGame* LaneForecast::ready(const PackedPast& past) const {
  if (planned_ != past.frame()) return nullptr;
  if (fork_ == planned_) return &past.present();
  return game_.game.frame != outgrown ? &game_ : nullptr;
}

void LaneForecast::read(const PackedPast& past, Forecast& forecast) const {
  const Matchup& matchup = past.rules().matchup;
  const int shown = past.frame() - hidden_;
  State& state = forecast.state;
  PerSide<unsigned> controls{};
  if (const PackedGame* game = ready(past)) {
    game->unpack(matchup, state);
    controls = {static_cast<unsigned>(game->recent.controls.p1),
                static_cast<unsigned>(game->recent.controls.p2)};
  } else {
    past.at(shown).unpack(matchup, state);
    for (int frame = shown;; ++frame) {
      for (const Side side : both_sides)
        controls[side] = 2 * controls[side] + (state.fighters[side].control ? 1 : 0);
      if (frame == past.frame()) break;
      step_leg(state, matchup, *past.keys_from(frame), holding_in(past));
    }
  }
  const unsigned hidden = (1U << hidden_) - 1;
  forecast.surprising_frames =
      std::popcount((controls[side_] ^ past.present().recent.controls[side_]) & hidden);
  forecast.their_free_frames = std::popcount(controls[other(side_)] >> 1 & hidden);
  state.fighters[side_].keys.forget_before(shown - history_frames);
  state.fighters[other(side_)].keys = {};
}

void LaneForecast::read_self(const PackedPast& past, Fighter& self) const {
  if (const PackedGame* game = ready(past)) {
    game->unpack(side_, self);
    self.keys.forget_before(past.frame() - hidden_ - history_frames);
    return;
  }
  const auto whole = std::make_unique<Forecast>();
  read(past, *whole);
  self = whole->state.fighters[side_];
}

}  // namespace icebreaker
