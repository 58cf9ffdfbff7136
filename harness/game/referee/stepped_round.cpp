#include "harness/game/referee/stepped_round.hpp"

#include "harness/game/referee/step_queue.hpp"

namespace icebreaker {
namespace {

// By then a frame has been shown, so the players know the matchup, and all the keys that they
// remember are those that were played.
std::size_t frames_before_lanes(const SharedGame& shared, PerSide<Seat*> seats,
                                const SteppedRound::Setup& setup) {
  const Round::Setup& round = setup.round;
  const bool is_watched =
      round.replay != nullptr || round.result != nullptr || round.onlooker != nullptr;
  if (!setup.may_use_lanes || !shared.packed || is_watched || round.opening_seed ||
      !LanePlayer::can_take_over(*seats.p1) || !LanePlayer::can_take_over(*seats.p2))
    return SIZE_MAX;
  const std::size_t settling = hidden_frames + 1 + (round.start != nullptr ? history_frames : 0);
  return std::max(settling, round.forced_keys.size());
}

template <class Kind>
PerSide<Kind*> those_that_are(PerSide<Seat*> seats) {
  return {dynamic_cast<Kind*>(seats.p1), dynamic_cast<Kind*>(seats.p2)};
}

}  // namespace

SteppedRound::SteppedRound(const SharedGame& shared, PerSide<Seat*> seats, const Setup& setup)
    : controls_(those_that_are<ControlsSeat>(seats)),
      policies_(those_that_are<PolicySeat>(seats)),
      shared_(shared),
      tallies_style_(setup.tallies_style),
      frames_before_lanes_(frames_before_lanes(shared, seats, setup)),
      seats_(seats),
      start_(setup.round.start),
      round_(shared.matchup, seats, setup.round) {}

bool SteppedRound::play_on(StepQueue& queue) {
  while (!over()) {
    const PerSide<bool> waiting{waits(Side::p1), waits(Side::p2)};
    if (waiting.p1 || waiting.p2) {
      if ((waiting.p1 && policies_.p1 == nullptr) || (waiting.p2 && policies_.p2 == nullptr))
        return true;
      for (const Side side : both_sides) {
        if (waiting[side]) queue.add(*this, side, *policies_[side]);
      }
      return false;
    }
    if (keys_.size() >= frames_before_lanes_ && queue.has_lanes()) enter_lanes();
    if (lanes_ && lanes_->stays()) {
      queue.add(*lanes_);
      return false;
    }
    if (lanes_) leave_lanes();
    step();
  }
  return true;
}

void SteppedRound::step() {
  const PerSide<Fighter>& fighters = round_.present().fighters;
  if (tallies_style_) {
    const PerSide<Fighter> before = fighters;
    round_.step();
    style_.add_frame(before, round_.present(), shared_.matchup);
  } else {
    round_.step();
  }
  keys_.push_back(last_keys(round_.present()));
}

void SteppedRound::enter_lanes() {
  frames_before_lanes_ = SIZE_MAX;
  const State start = start_ != nullptr ? *start_ : opening_state(shared_.matchup);
  lanes_ = std::make_unique<LaneRound>(*shared_.packed, keys_, start.frame, seats_,
                                       tallies_style_ ? &style_ : nullptr);
  if (!lanes_->catch_up(start)) lanes_.reset();
}

// The Round plays the frames that it has missed, as it would a forced opening.
void SteppedRound::leave_lanes() {
  const std::unique_ptr<LaneRound> left = std::move(lanes_);
  const PackedPast& past = left->past();
  for (const Side side : both_sides) left->player(side).prepare_seat(past.frame());
  while (round_.present().frame < past.frame())
    round_.step(*past.keys_from(round_.present().frame));
  for (const Side side : both_sides) left->player(side).hand_back();
}

State SteppedRound::present() const {
  if (!lanes_) return round_.present();
  State state;
  lanes_->past().present().unpack(shared_.matchup, state);
  return state;
}

[[gnu::flatten]] ActionMask SteppedRound::show(Side side, std::span<float> values) const {
  if (lanes_) return lanes_->player(side).show(lanes_->past(), shared_.tables, values);
  const Controls& controls = controls_[side]->controls();
  controls.encode(values);
  return waits(side) ? controls.mask() : ActionMask{};
}

const Forecast& SteppedRound::forecast(Side side) const {
  return lanes_ ? lanes_->player(side).forecast(lanes_->past())
                : controls_[side]->controls().forecast();
}

void SteppedRound::prefetch_step() const {
  if (!keys_.empty()) prefetch(keys_.back());
  if (lanes_) return lanes_->prefetch_step();
  for (const Side side : both_sides) {
    controls_[side] != nullptr ? prefetch(*controls_[side]) : prefetch(*seats_[side]);
  }
  round_.prefetch_step();
}

}  // namespace icebreaker
