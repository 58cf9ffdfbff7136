#include "harness/game/referee/lane_player.hpp"

#include "agents/neural/present_observation.hpp"

namespace icebreaker {

bool LanePlayer::can_take_over(const Seat& seat) {
  const auto* controls = dynamic_cast<const ControlsSeat*>(&seat);
  if (controls == nullptr) return dynamic_cast<const RandomSeat*>(&seat) != nullptr;
  const Interface interface = controls->controls().interface();
  return controls->hidden() <= hidden_frames && controls->latency() == 0 &&
         interface.observation != Observation::prompt &&
         interface.stepping != Stepping::command_center;
}

LanePlayer::LanePlayer(Seat& seat, Side side)
    : controls_seat_(dynamic_cast<ControlsSeat*>(&seat)),
      random_seat_(dynamic_cast<RandomSeat*>(&seat)),
      side_(side),
      hidden_(controls_seat_ != nullptr ? controls_seat_->hidden() : hidden_frames),
      forecast_(side, hidden_) {
  if (controls_seat_ == nullptr) {
    random_keys_ = random_seat_->keys();
    return;
  }
  interface_ = controls_seat_->controls().interface();
  progress_ = controls_seat_->controls().progress();
}

void LanePlayer::prepare_seat(int frame) const {
  if (controls_seat_ != nullptr) controls_seat_->wait_for_opening(frame + 1);
}

void LanePlayer::hand_back() const {
  if (controls_seat_ == nullptr) {
    random_seat_->keys() = random_keys_;
    return;
  }
  controls_seat_->resume(progress_);
  controls_seat_->wait_for_opening(0);
}

bool LanePlayer::plan(const PackedPast& past, LegQueue& legs, void* owner) {
  if (controls_seat_ == nullptr) return false;
  if (chooses_moves()) {
    needs_self_ = !progress_.pacer.dozes(in_control(past));
  } else {
    progress_.keys.observe(true, in_control(past));
    waits_ = progress_.keys.wants_action();
    needs_self_ = waits_ && interface_.needs_forecasts();
  }
  return needs_self_ && forecast_.plan(past, legs, owner);
}

void LanePlayer::observe(const PackedPast& past) {
  if (!needs_self_) return;
  forecast_.read_self(past, progress_.self);
  if (!chooses_moves()) return;
  progress_.pacer.see(progress_.self, character(past), in_control(past), past.frame());
  waits_ = progress_.pacer.wants_move;
}

void LanePlayer::take(int action, const PackedPast& past) {
  waits_ = false;
  if (chooses_moves()) {
    progress_.pacer.entry = MoveEntry(gym_actions[action], progress_.self, character(past));
  } else {
    progress_.keys.take(gym_actions[action],
                        needs_self_ ? progress_.self.facing_right
                                    : shown(past).game.fighters[side_].facing_right != 0);
  }
}

Key LanePlayer::key(const PackedPast& past) {
  if (controls_seat_ == nullptr)
    return random_keys_.next(shown(past).game.fighters[side_].facing_right != 0);
  return chooses_moves() ? progress_.pacer.entry.key(progress_.self, character(past), past.frame())
                         : progress_.keys.key();
}

// The server asks once more. Only the random numbers outlast the break that follows.
void LanePlayer::end_round(const PackedPast& past) {
  waits_ = false;
  if (random_seat_ == nullptr) return;
  key(past);
  hand_back();
}

const Forecast& LanePlayer::forecast(const PackedPast& past) const {
  thread_local Forecast forecast;  // Making one would take as long as a frame.
  forecast_.read(past, forecast);
  if (chooses_moves() && progress_.pacer.wants_move)
    forecast.state.fighters[side_].control = in_control(past);
  return forecast;
}

[[gnu::flatten]] ActionMask LanePlayer::show(const PackedPast& past, const MoveTables& tables,
                                             std::span<float> values) const {
  const Matchup& matchup = past.rules().matchup;
  if (interface_.observation == Observation::data) {
    encode_data(shown(past), matchup, side_, values);
  } else {
    encode_present(forecast(past), matchup, tables, side_, values);
  }
  if (!waits_) return {};
  const MaskTable& masks = tables.masks[side_];
  if (chooses_moves()) return masks.options(progress_.self, character(past));
  if (needs_self_) return masks.affordable(progress_.self);
  const auto& self = shown(past).game.fighters[side_];
  return masks.affordable(self.stance == static_cast<int>(Stance::air), self.energy);
}

}  // namespace icebreaker
