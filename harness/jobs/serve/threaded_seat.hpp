#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "harness/game/referee/seat.hpp"

namespace icebreaker {

// Runs a lock-step seat on a thread of its own, for one game that goes by the clock. As in the
// official server, a player who is still thinking misses the next frame and keeps its last key.
//
// The game waits for it only to start and to close. A fault is thrown by the next answer() or by
// end_game().
class ThreadedSeat : public Seat {
 public:
  // `while_waiting` is called every few milliseconds, on the caller's thread, during any wait.
  explicit ThreadedSeat(std::shared_ptr<Seat> seat, std::function<void()> while_waiting = {});
  // Lets the player finish the call that it is in.
  ~ThreadedSeat() override;

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override;
  void announce(const Announcement& announcement) override;
  Answer answer() override;
  [[nodiscard]] std::string explain() const override { return given_explanation_; }
  [[nodiscard]] const State* belief() const override {
    return given_belief_ ? &*given_belief_ : nullptr;
  }
  void end_round(const RoundResult& result) override;
  void end_game() override;
  [[nodiscard]] std::vector<Warning> warnings() const override { return seat_->warnings(); }
  // How many frames in a row the player has missed, up to the latest.
  [[nodiscard]] int frames_missed() const { return frames_missed_; }

 private:
  using Clock = std::chrono::steady_clock;

  void post(std::function<void()> call);
  // Returns early once every call has been made. Throws what the seat threw.
  void wait_until(Clock::time_point deadline);
  void make_calls();
  void think(const Announcement& announcement);

  // Copies, since the referee's own are gone if the opponent's fault ends the game.
  GameData game_;
  Matchup matchup_;
  std::shared_ptr<Seat> seat_;
  std::function<void()> while_waiting_;
  Clock::time_point due_;
  int frames_missed_ = 0;
  std::string given_explanation_;
  std::optional<State> given_belief_;

  std::mutex mutex_;  // For all that follows.
  std::condition_variable changed_;
  std::deque<std::function<void()>> calls_;  // The first is being made.
  bool is_thinking_ = false;
  bool is_closing_ = false;
  Answer latest_;
  std::string explanation_;
  std::optional<State> belief_;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace icebreaker
