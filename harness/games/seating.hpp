// From an entrant to the seat that plays for it.
#pragma once

#include "harness/games/game.hpp"
#include "harness/support/scratch_folder.hpp"

namespace icebreaker {

// It keeps jars' JVMs from game to game, and belongs to one thread.
class Seating {
 public:
  // `label` tells its logs from others'.
  Seating(Venue venue, std::string label) : venue_(std::move(venue)), label_(std::move(label)) {}

  // The order must outlive the seat's game.
  std::shared_ptr<Seat> seat_for(const GameOrder& order, Side side);
  // Empty for an agent in our own process.
  [[nodiscard]] fs::path log_for(const GameOrder& order, Side side) const;
  // After a fault, when either may have stopped in the middle of a game.
  void discard_jvms() { jvms_ = {}; }

 private:
  std::shared_ptr<Seat> jvm(int number, const fs::path& jar, const fs::path& log,
                            std::chrono::milliseconds patience);

  Venue venue_;
  std::string label_;
  // One for each JVM, since two jars may have one name.
  std::array<std::optional<ScratchFolder>, 2> mirrors_;
  std::array<std::shared_ptr<Seat>, 2> jvms_;
};

}  // namespace icebreaker
