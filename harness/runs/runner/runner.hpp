// The one layer that plays many games: on all cores, on all MPI ranks, and resumably.
#pragma once

#include "harness/runs/runner/journal.hpp"

namespace icebreaker {

struct Workers {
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
  // If there is one, a run that cannot go on still takes its later games. This gets those between.
  std::function<void(const GameOrder&)> skip;
};

struct RunOutcome {
  std::int64_t games = 0;  // That were taken or skipped.
  // The entrants that no longer play as they did in the journal's games. If there are any, no more
  // games were played.
  std::vector<std::string> changes;
  bool is_cut_short = false;  // If so, there were more to play.
  std::int64_t skipped = 0;
};

// Memory does not grow with the number of games. Throws InputError if a bot's files have changed.
RunOutcome run_games(const GameRun& run, Journal& journal, const Venue& venue,
                     const Workers& workers);

// Only takes the games that the journal has.
void read_games(const GameRun& run, Journal& journal);

}  // namespace icebreaker
