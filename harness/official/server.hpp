// Games in the real server, in real time.
#pragma once

#include "harness/games/worker.hpp"

namespace icebreaker {

// What one of our packaged agents measured of itself, from Java's side of JNI.
struct BridgeTiming {
  double initialize_ms = 0;
  double p50_ms = 0;
  double p99_ms = 0;
  std::int64_t decisions = 0;
  std::int64_t missed_frames = 0;
  std::int64_t overrun_frames =
      0;  // Whole frames that its decisions took, which lock step forgives.
};

// What the bot of this name printed in a JVM's log, under -Dicebreaker.timing=true.
std::optional<BridgeTiming> bridge_timing(std::string_view log, const std::string& name);
std::optional<std::string> bridge_failure(std::string_view log, const std::string& name);

struct OfficialGame {
  GameRecord record;
  PerSide<std::optional<BridgeTiming>> timing;  // Nothing for other people's jars.
  std::int64_t server_peak_bytes = 0;
};

// Packages our agents into a mirror of the installation, starts Xvfb if there is no display, and
// runs the unmodified server for one game. Seeds do not repeat here.
OfficialGame play_in_server(const GameOrder& order, const Venue& venue, Catalogue& catalogue);

}  // namespace icebreaker
