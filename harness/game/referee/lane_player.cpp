#include "harness/game/referee/lane_player.hpp"

#include "agents/neural/present_observation.hpp"

namespace icebreaker {
namespace {

// Making one would take as long as a frame.
Forecast& threads_forecast() {
  thread_local Forecast forecast;
  return forecast;
}

}  // namespace

bool LanePlayer::can_take_over(const Seat& seat) {
  const auto* controls = dynamic_cast<const ControlsSeat*>(&seat);
  return controls != nullptr ? controls->hidden() <= hidden_frames
                             : dynamic_cast<const RandomSeat*>(&seat) != nullptr;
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

void LanePlayer::plan(const PackedPast& past, LegPlayer& legs) {
  if (controls_seat_ == nullptr) return;
  if (chooses_moves()) {
    needs_self_ = !progress_.pacer.dozes(in_control(past));
  } else {
    progress_.keys.observe(true, in_control(past));
    waits_ = progress_.keys.wants_action();
    needs_self_ = waits_ && interface_.needs_forecasts();
  }
  if (needs_self_) forecast_.plan(past, legs);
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
  Forecast& forecast = threads_forecast();
  forecast_.read(past, forecast);
  if (chooses_moves() && progress_.pacer.wants_move)
    forecast.state.fighters[side_].control = in_control(past);
  return forecast;
}

ActionMask LanePlayer::show(const PackedPast& past, const MoveTables& tables,
                            std::span<float> values) const {
  const Matchup& matchup = past.rules().matchup;
  const Fighter* self = &progress_.self;
  if (interface_.observation == Observation::data) {
    State& state = threads_forecast().state;
    shown(past).unpack(matchup, state);
    encode_data(state, matchup, side_, values);
    if (!needs_self_) self = &state.fighters[side_];
  } else {
    encode_present(forecast(past), matchup, tables, side_, values);
  }
  if (!waits_) return {};
  const MaskTable& masks = tables.masks[side_];
  return chooses_moves() ? masks.options(*self, character(past)) : masks.affordable(*self);
}

}  // namespace icebreaker
