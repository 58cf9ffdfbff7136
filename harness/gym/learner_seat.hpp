#pragma once

#include "agents/neural/controls.hpp"
#include "harness/referee/seat.hpp"

namespace icebreaker {

// A policy outside the program, which acts through the controls between two frames.
class LearnerSeat : public Seat {
 public:
  LearnerSeat(const GameData& game, Side side, const Interface& interface)
      : controls_(game, side, interface), side_(side) {}

  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t /*seed*/) override {}
  void announce(const Announcement& announcement) override {
    controls_.observe(announcement.shown, announcement.in_control(side_));
  }
  Answer answer() override { return {controls_.key()}; }
  void end_round(const RoundResult& /*result*/) override {}
  void end_game() override {}

  [[nodiscard]] Controls& controls() { return controls_; }
  [[nodiscard]] const Controls& controls() const { return controls_; }

 private:
  Controls controls_;
  Side side_;
};

}  // namespace icebreaker
