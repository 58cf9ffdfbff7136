// The one layer that plays many games: on all cores, on all MPI ranks, and resumably.
#pragma once

#include "harness/games/journal.hpp"

namespace icebreaker {

struct Crew {
  int jobs = 1;   // Threads in this process.
  int ranks = 1;  // Every rank but ours adds one more worker.
};

struct GameRun {
  std::int64_t games = 0;
  // Must depend only on the number and on the games that it needs, so that results do not depend
  // on who plays what.
  std::function<GameOrder(std::int64_t number)> order;
  // Gets every game in order of number, journalled ones too, one call at a time. False ends the
  // run.
  std::function<bool(const GameOrder&, const GameRecord&)> take;
  fs::path replays;  // Where kept replays go.
  // How many games must have been taken before this one is ordered. None, if this is empty.
  std::function<std::int64_t(std::int64_t number)> needs;
  fs::path highlights;  // Where the replays go that pass an order's bars.
};

// Returns how many games were taken. Memory does not grow with their number.
std::int64_t run_games(const GameRun& run, Journal& journal, const Venue& venue, const Crew& crew);

}  // namespace icebreaker
