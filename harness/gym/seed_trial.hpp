// Whether an agent uses its seed depends on its parameters, as with utility:whim=0. So it is tried.
#pragma once

#include "harness/gym/episode.hpp"

namespace icebreaker {

// Whether a few seeds all give different rounds within seconds, against the same actions.
bool varies_with_seed(const Opponent& opponent, const std::shared_ptr<const Arena>& arena);

}  // namespace icebreaker
