// Shares bouts out over threads and MPI ranks. Who plays what changes no result.
#pragma once

#include "harness/games/runner.hpp"
#include "harness/learning/sparring.hpp"

namespace icebreaker {

// As spar(). The calling thread is one of the crew, and joins in when `meanwhile` has returned.
std::vector<Rounds> spar(std::span<const Bout> bouts, const Crew& crew,
                         const std::function<void()>& meanwhile = {});

}  // namespace icebreaker
