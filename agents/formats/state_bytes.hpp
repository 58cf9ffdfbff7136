#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

// The same for equal states, on any machine and in any release.
std::string state_bytes(const State& state);
// Throws InputError for any other bytes.
State state_from_bytes(std::string_view bytes);

}  // namespace icebreaker
