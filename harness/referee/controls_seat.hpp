#pragma once

#include "agents/neural/controls.hpp"
#include "harness/referee/arena.hpp"
#include "harness/referee/seat.hpp"

namespace icebreaker {

// A player whose choices are made outside the round's loop, between two frames.
class ControlsSeat : public Seat {
 public:
  // The arena must outlive this. With a delay of its own, it is for one round.
  ControlsSeat(const Arena& arena, Side side, Interface interface, int hidden = hidden_frames)
      : side_(side),
        matchup_(arena.matchup),
        own_delay_(hidden != hidden_frames ? std::make_unique<DelayLine>(hidden) : nullptr),
        controls_(arena.game, arena.tables, side, interface, &arena.matchup) {}

  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t /*seed*/) override {}
  void announce(const Announcement& announcement) override {
    if (own_delay_ && announcement.present != nullptr)
      own_delay_->push(*announcement.present, matchup_, 1);
    controls_.observe(own_delay_ ? own_delay_->shown() : announcement.shown,
                      announcement.in_control(side_));
    waits_ = controls_.wants_action();
  }
  Answer answer() override { return {controls_.key()}; }
  void end_round(const RoundResult& /*result*/) override { waits_ = false; }
  void end_game() override {}

  // Whether it needs take() before the next frame.
  [[nodiscard]] bool waits() const { return waits_; }
  [[nodiscard]] const Controls& controls() const { return controls_; }
  void take(int action) {
    controls_.take(action);
    waits_ = false;
  }

 private:
  Side side_;
  bool waits_ = false;
  const Matchup& matchup_;
  std::unique_ptr<DelayLine> own_delay_;
  Controls controls_;
};

}  // namespace icebreaker
