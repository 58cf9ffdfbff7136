// A seat's life in a run: what its bot loaded, printed and wrote, and its JVM for the next game.
#pragma once

#include <deque>
#include <mutex>

#include "harness/game/sandbox/bot_process.hpp"
#include "harness/runs/runner/game.hpp"

namespace icebreaker {

// It keeps a few jars' JVMs from game to game. It must outlive its seats.
class Seating {
 public:
  // One side of one game. The order must outlive it.
  class Place {
   public:
    Place(Seating& seating, const GameOrder& order, Side side);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    // Leaves, if that has not been done.
    ~Place();

    [[nodiscard]] Seat* seat() const { return seat_.get(); }
    // Empty for an agent in our own process.
    [[nodiscard]] fs::path log() const;
    // After the game. Nothing if one of the files may have been saved during it.
    [[nodiscard]] std::optional<FileHashes> loaded() const;
    // Ends the bot's process, and keeps what it printed and wrote in the run's folder.
    std::optional<Warning> leave();

   private:
    Seating& seating_;
    const GameOrder& order_;
    Side side_;
    std::chrono::system_clock::time_point began_ = std::chrono::system_clock::now();
    std::shared_ptr<Seat> seat_;
    std::shared_ptr<ProcessSeat> hosted_;  // Null unless it has a process of its own.
  };

  explicit Seating(Venue venue) : venue_(std::move(venue)) {}

  [[nodiscard]] const Venue& venue() const { return venue_; }
  // A seat that leaves its place when it is destroyed.
  std::shared_ptr<Seat> seat_for(const GameOrder& order, Side side);

 private:
  using JarKey = std::pair<std::string, bool>;  // Its file, and whether it is blind.

  std::shared_ptr<Seat> warm_or_new_seat(const GameOrder& order, Side side);
  void keep_warm(JarKey jar, std::shared_ptr<ProcessSeat> seat);

  Venue venue_;
  std::mutex mutex_;  // A seat may be destroyed on another thread.
  std::deque<std::pair<JarKey, std::shared_ptr<ProcessSeat>>> idle_jars_;  // The latest first.
};

}  // namespace icebreaker
