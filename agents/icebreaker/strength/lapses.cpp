#include "agents/icebreaker/strength/lapses.hpp"

#include <utility>

#include "simulator/move_keys.hpp"

namespace icebreaker {
namespace {

// A shorter gap between two blows is no real chance to escape.
constexpr int frames_to_escape = 8;

bool is_reeling(const Fighter& fighter) {
  return (fighter.action > Action::air_guard && fighter.action <= Action::rise) ||
         fighter.action == Action::throw_suffer;
}

}  // namespace

void Lapses::observe() {
  const bool reels = is_reeling(timeline_.known().fighters[other(timeline_.side())]);
  their_free_frames_ = reels ? 0 : their_free_frames_ + 1;
  if (!timeline_.in_control()) {
    was_busy_ = true;
  } else if (pause_left_ > 0) {
    --pause_left_;
  }
}

std::optional<Action> Lapses::instead(const Forecast& forecast, const Handicap& handicap) {
  const Side side = timeline_.side();
  if (their_free_frames_ >= frames_to_escape && !is_reeling(forecast.state.fighters[other(side)]))
    attacks_ = 0;
  if (attacks_ == 0) combo_share_ = 0.5 + 0.5 * random_.fraction();
  if (std::exchange(was_busy_, false) && pause_left_ == 0 &&
      random_.fraction() < handicap.hesitation) {
    pause_left_ = static_cast<int>(handicap.pause_frames * (0.5 + random_.fraction()));
    guards_ = random_.fraction() < handicap.guard_share;
  }
  drops_a_combo_ = attacks_ > combo_share_ * handicap.follow_ups;
  if (!drops_a_combo_ && pause_left_ == 0) return std::nullopt;
  if (forecast.state.fighters[side].stance == Stance::air) return Action::air;
  return guards_ ? Action::crouch_guard : Action::stand;
}

void Lapses::note(Action chosen) {
  if (command_for(chosen).button != key::none) ++attacks_;
}

}  // namespace icebreaker
