// Whether an agent uses its seed depends on its parameters, as with utility:whim=0. So it is tried.
#pragma once

#include "harness/jobs/gym/episode_options.hpp"

namespace icebreaker {

// Whether a few seeds all give different rounds within seconds, against the same actions.
bool varies_with_seed(const PoolMember& opponent);

}  // namespace icebreaker
