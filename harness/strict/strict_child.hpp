#pragma once

#include <string>

namespace icebreaker {

// The agent's end of a StrictSeat. It serves until the referee kills it.
[[noreturn]] void serve_strict_seat(const std::string& name, const std::string& agent);

}  // namespace icebreaker
