#pragma once

#include "harness/lineup/catalogue/catalogue.hpp"
#include "harness/runs/runner/game.hpp"
#include "harness/runs/runner/seating.hpp"

namespace icebreaker {

// Plays one game at a time. It is made, used and destroyed on one thread.
class Worker {
 public:
  explicit Worker(const Venue& venue) : catalogue_(venue), seating_(venue) {}

  // A seat that is given takes the place of that side's entrant.
  GameRecord play(const GameOrder& order, PerSide<Seat*> given = {});

 private:
  std::optional<GameRecord> play_once(const GameOrder& order, PerSide<Seat*> given);
  const std::string& hash_of_character(const std::string& name);

  Catalogue catalogue_;
  Seating seating_;
  std::map<std::string, std::string> character_hashes_;
  std::vector<FrameRecord> spare_frames_;  // Fresh memory would slow the cheapest games.
};

}  // namespace icebreaker
