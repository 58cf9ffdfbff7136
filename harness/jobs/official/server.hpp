// Games in the real server, in real time.
#pragma once

#include "harness/game/jvm/java_log.hpp"
#include "harness/runs/runner/worker.hpp"

namespace icebreaker {

struct OfficialGame {
  GameRecord record;
  PerSide<std::optional<BridgeTiming>> timing;  // Nothing for other people's jars.
  std::int64_t server_peak_bytes = 0;
};

// Packages our agents into a mirror of the installation, starts Xvfb if there is no display, and
// runs the unmodified server for one game. Seeds do not repeat here.
OfficialGame play_in_server(const GameOrder& order, const Venue& venue, Catalogue& catalogue);

}  // namespace icebreaker
