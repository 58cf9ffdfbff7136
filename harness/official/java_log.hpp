// What a JVM printed, and what it means for the bot in it.
#pragma once

#include <istream>

#include "harness/referee/seat.hpp"

namespace icebreaker {

// From an error that stopped the bot of this name, such as "java.lang.NoSuchMethodError: ...", to
// what follows the bot's name in a sentence.
std::string explain_java_error(std::string_view error, std::string_view name);

// The exceptions that a bot printed and survived, and any word from one of our own jars that it
// has given up. If the log is `shared` with another bot, only a trace that names this one counts.
std::vector<Warning> warnings_in(std::istream& log, const std::string& name, Side side,
                                 bool shared);

}  // namespace icebreaker
