// A round that stops whenever a player needs a choice, so that many can be played side by side.
// It moves into the vector lanes if its seats allow, and back if it outgrows them.
#pragma once

#include "harness/game/referee/lane_round.hpp"
#include "harness/game/referee/policy_seat.hpp"
#include "harness/game/referee/round.hpp"

namespace icebreaker {

class StepQueue;

// The shared game and the seats must outlive it. Every call may throw SeatFault.
class SteppedRound {
 public:
  struct Setup {
    Round::Setup round;
    // Only worth it beside other rounds. The seats' own controls then fall behind.
    bool may_use_lanes = false;
    bool tallies_style = false;
  };

  SteppedRound(const SharedGame& shared, PerSide<Seat*> seats, const Setup& setup);
  SteppedRound(const SteppedRound&) = delete;
  SteppedRound& operator=(const SteppedRound&) = delete;
  ~SteppedRound() = default;

  // Plays on until it is over, or a ControlsSeat with no policy waits. False if it has joined the
  // queue instead: call it again once the queue gives it back.
  bool play_on(StepQueue& queue);

  [[nodiscard]] bool over() const { return lanes_ ? lanes_->over() : round_.over(); }
  // Null unless it is in the lanes.
  [[nodiscard]] LaneRound* lane_round() const { return lanes_.get(); }
  [[nodiscard]] State present() const;
  // The same with no copy, for a round that is not in the lanes.
  [[nodiscard]] const State& scalar_present() const { return round_.present(); }
  [[nodiscard]] RoundResult standing() const {
    return lanes_ ? lanes_->standing(lanes_->past().present())
                  : result_of(round_.present(), shared_.matchup);
  }
  // Of every frame so far.
  [[nodiscard]] const std::vector<PerSide<Key>>& keys() const { return keys_; }
  [[nodiscard]] const StyleTally& style() const { return style_; }

  // The rest are about a ControlsSeat, and take its place.
  [[nodiscard]] bool waits(Side side) const {
    return lanes_ ? lanes_->player(side).waits()
                  : controls_[side] != nullptr && controls_[side]->waits();
  }
  void take(Side side, int action) {
    lanes_ ? lanes_->player(side).take(action, lanes_->past()) : controls_[side]->take(action);
  }
  // Writes the observation, and returns the mask if it waits.
  [[nodiscard]] ActionMask show(Side side, std::span<float> values) const;
  // While it waits. It lasts until this thread's next call about any round.
  [[nodiscard]] const Forecast& forecast(Side side) const;
  // In the frame that it is shown, or before there is one in the present.
  [[nodiscard]] RoundResult shown_standing(Side side) const {
    if (lanes_) return lanes_->standing(lanes_->player(side).shown(lanes_->past()));
    const FrameData& shown = controls_[side]->controls().shown();
    return result_of(shown.empty ? round_.present() : shown.state, shared_.matchup);
  }

  // For those who step many rounds in turn: call it a few turns ahead.
  void prefetch_step() const;

 private:
  void step();
  void enter_lanes();
  void leave_lanes();

  std::unique_ptr<LaneRound> lanes_;
  std::vector<PerSide<Key>> keys_;
  PerSide<ControlsSeat*> controls_;
  PerSide<PolicySeat*> policies_;
  const SharedGame& shared_;
  StyleTally style_;
  bool tallies_style_;
  std::size_t frames_before_lanes_;  // SIZE_MAX for never.
  PerSide<Seat*> seats_;
  const State* start_;
  Round round_;  // While the lanes play, it stays where they took over.
};

}  // namespace icebreaker
