// A state as bytes that are the same for equal states, on any machine and in any release.
#pragma once

#include <string>

#include "simulator/state.hpp"

namespace icebreaker::python {

// Far past any real value, and small enough that a step's sums cannot overflow.
inline constexpr int largest_field = 1 << 28;

std::string state_bytes(const State& state);
// Throws InputError for any other bytes.
State state_from_bytes(std::string_view bytes);

}  // namespace icebreaker::python
