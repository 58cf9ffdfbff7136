#pragma once

#include <memory>

#include "harness/base/support/test_clock.hpp"
#include "harness/game/referee/controls_seat.hpp"

namespace icebreaker {

// Charges a player for its thinking as the server's clock would, without waiting for that clock.
// While an answer is late the last key stays held, and the player is not shown the frames that
// pass.
class RealTimeSeat : public Seat {
 public:
  // With a latency, each decision about a frame takes that many frames, whatever it really took.
  explicit RealTimeSeat(std::shared_ptr<Seat> seat, int latency = 0)
      : seat_(std::move(seat)), latency_(latency) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    seat_->begin_game(game, matchup, side, seed);
  }
  void begin_round() override { seat_->begin_round(); }
  void begin_at(const State& state) override { seat_->begin_at(state); }

  void announce(const Announcement& announcement) override {
    answer_ = {.key = answer_.key, .missed = frames_late_ > 0};
    if (answer_.missed) {
      seat_->miss(announcement);
      --frames_late_;
    } else {
      seat_->announce(announcement);
      Answer given = seat_->answer();
      if (test_clock_step() && given.thought) given.thought = test_clock_step();
      coming_ = given.key;
      answer_.thought = given.thought;
      if (latency_ > 0) {
        frames_late_ = given.is_decision && !announcement.shown.empty ? latency_ : 0;
      } else {
        frames_late_ = given.thought ? *given.thought / limit::frame_time : 0;
      }
    }
    if (frames_late_ == 0) answer_.key = coming_;
  }
  Answer answer() override { return answer_; }

  [[nodiscard]] std::string explain() const override {
    return frames_late_ == 0 ? seat_->explain() : std::string();
  }
  [[nodiscard]] const State* belief() const override { return seat_->belief(); }
  [[nodiscard]] std::optional<int> strength() const override { return seat_->strength(); }
  void set_strength(int strength) override { seat_->set_strength(strength); }
  // It goes on thinking through the break, in which it has no frames to lose.
  void end_round(const RoundResult& result) override {
    frames_late_ = 0;
    seat_->end_round(result);
  }
  void end_game() override { seat_->end_game(); }
  [[nodiscard]] std::vector<Warning> warnings() const override { return seat_->warnings(); }

 private:
  std::shared_ptr<Seat> seat_;
  int latency_;
  Answer answer_;
  Key coming_ = key::none;
  std::int64_t frames_late_ = 0;
};

// For a game in lock step. A ControlsSeat keeps its matchup's latency by itself, since its choices
// are made between two frames.
inline std::shared_ptr<Seat> with_latency(std::shared_ptr<Seat> seat, int latency) {
  if (latency == 0 || !seat || dynamic_cast<const ControlsSeat*>(seat.get()) != nullptr)
    return seat;
  return std::make_shared<RealTimeSeat>(std::move(seat), latency);
}

}  // namespace icebreaker
