// What a JVM printed, and what it means for the bot in it.
#pragma once

#include <istream>

#include "harness/game/referee/seat.hpp"

namespace icebreaker {

// From an error that stopped the bot of this name, such as "java.lang.NoSuchMethodError: ...", to
// what follows the bot's name in a sentence.
std::string explain_java_error(std::string_view error, std::string_view name);

// The exceptions that a bot printed and survived, and any word from one of our own jars that it
// has given up. If the log is `shared` with another bot, only a trace that names this one counts.
std::vector<Warning> warnings_in(std::istream& log, const std::string& name, Side side,
                                 bool shared);

// What follows the first `opening` in the log, up to the line's end.
std::optional<std::string> rest_of_line(std::string_view log, const std::string& opening);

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

}  // namespace icebreaker
