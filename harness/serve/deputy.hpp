#pragma once

#include <functional>
#include <memory>

#include "harness/referee/seat.hpp"

namespace icebreaker {

// Passes each call on to a seat. Without one, or after its fault, the fighter presses nothing, so
// that the other player's game goes on.
class Deputy : public Seat {
 public:
  // `on_fault` may throw, to end the game after all.
  Deputy(std::shared_ptr<Seat> seat, std::function<void(const Fault&)> on_fault)
      : seat_(std::move(seat)), on_fault_(std::move(on_fault)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    pass([&] { seat_->begin_game(game, matchup, side, seed); });
  }
  void begin_round() override {
    pass([&] { seat_->begin_round(); });
  }
  void announce(const Announcement& announcement) override {
    pass([&] { seat_->announce(announcement); });
  }
  Answer answer() override {
    Answer given;
    pass([&] { given = seat_->answer(); });
    return given;
  }
  void end_round(const RoundResult& result) override {
    pass([&] { seat_->end_round(result); });
  }
  void end_game() override {
    pass([&] { seat_->end_game(); });
  }
  [[nodiscard]] std::vector<Warning> warnings() const override {
    return seat_ ? seat_->warnings() : std::vector<Warning>();
  }

 private:
  template <class Call>
  void pass(Call call) {
    try {
      if (seat_) call();
    } catch (const SeatFault& stopped) {
      seat_.reset();
      on_fault_(stopped.fault);
    }
  }

  std::shared_ptr<Seat> seat_;
  std::function<void(const Fault&)> on_fault_;
};

}  // namespace icebreaker
