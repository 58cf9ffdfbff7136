// For a bot's own tests.
#pragma once

#include <string_view>
#include <vector>

#include "simulator/state.hpp"

namespace icebreaker {

// Plays three rounds with a bundled character. An agent is "name" or "name:key=value,...", and the
// bot under test has the name that ICEBREAKER_BOT gave it. Throws InputError if either fails.
std::vector<RoundResult> play_test_game(std::string_view p1, std::string_view p2,
                                        std::string_view character = "FLOE", std::uint64_t seed = 1,
                                        const char* share = ICEBREAKER_SHARE);

}  // namespace icebreaker
