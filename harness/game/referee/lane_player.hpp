// A ControlsSeat or a RandomSeat, while its round is in the lanes. Functions have the names of
// their twins in Controls.
#pragma once

#include "harness/game/referee/controls_seat.hpp"
#include "harness/game/referee/lane_forecast.hpp"
#include "harness/game/referee/random_seat.hpp"

namespace icebreaker {

class alignas(64) LanePlayer {
 public:
  [[nodiscard]] static bool can_take_over(const Seat& seat);
  // Just before the seat is to answer. It must outlive this.
  LanePlayer(Seat& seat, Side side);
  // The seat is about to be shown the frames that it has missed, up to this one.
  void prepare_seat(int frame) const;
  // Then it goes on from here.
  void hand_back() const;

  // On each frame call plan(), and observe() once any leg that it says it has added is played. Then
  // call take() if it waits(), and key().
  bool plan(const PackedPast& past, LegQueue& legs, void* owner);
  void observe(const PackedPast& past);
  [[nodiscard]] bool waits() const { return waits_; }
  void take(int action, const PackedPast& past);
  Key key(const PackedPast& past);
  void end_round(const PackedPast& past);

  [[nodiscard]] const PackedGame& shown(const PackedPast& past) const {
    return past.at(past.frame() - hidden_);
  }
  // As Controls::forecast(). It lasts until this thread's next call of it or of show().
  [[nodiscard]] const Forecast& forecast(const PackedPast& past) const;
  // Writes the observation, and returns the mask if it waits.
  ActionMask show(const PackedPast& past, const MoveTables& tables, std::span<float> values) const;

 private:
  [[nodiscard]] bool chooses_moves() const { return interface_.stepping == Stepping::moves; }
  [[nodiscard]] bool in_control(const PackedPast& past) const {
    return past.present().game.fighters[side_].control != 0;
  }
  [[nodiscard]] const Character& character(const PackedPast& past) const {
    return past.rules().matchup.characters[side_];
  }

  // One or the other.
  ControlsSeat* controls_seat_;
  RandomSeat* random_seat_;
  RandomKeys random_keys_{0};
  Side side_;
  Interface interface_;
  bool needs_self_ = false;  // On this frame.
  bool waits_ = false;
  int hidden_;
  Controls::Progress progress_;
  LaneForecast forecast_;
};

}  // namespace icebreaker
