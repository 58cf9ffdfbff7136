#pragma once

#include "agents/neural/controls.hpp"
#include "harness/referee/arena.hpp"
#include "harness/referee/seat.hpp"

namespace icebreaker {

// A player whose choices are made outside the round's loop, between two frames.
class ControlsSeat : public Seat {
 public:
  // The arena must outlive this.
  ControlsSeat(const Arena& arena, Side side, Interface interface)
      : side_(side), controls_(arena.game, arena.tables, side, interface, &arena.matchup) {}

  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t /*seed*/) override {}
  void announce(const Announcement& announcement) override {
    controls_.observe(announcement.shown, announcement.in_control(side_));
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
  Controls controls_;
};

}  // namespace icebreaker
