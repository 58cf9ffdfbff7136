#pragma once

namespace icebreaker {

// A hash of the source that decides a game: the simulator, the agents and the referee.
extern const char* const code_fingerprint;

}  // namespace icebreaker
