#pragma once

#include "harness/catalogue/catalogue.hpp"
#include "harness/games/game.hpp"

namespace icebreaker {

// Plays one game at a time. It is made, used and destroyed on one thread.
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  virtual GameRecord play(const GameOrder& order) = 0;
};

// `label` tells its logs from other workers'.
std::unique_ptr<Worker> make_local_worker(const Venue& venue, const std::string& label);

}  // namespace icebreaker
