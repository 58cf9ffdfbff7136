// Compares the sounds that a hypothesis would have made with those that were heard.
#pragma once

#include "agents/blind/tracking/evidence.hpp"
#include "agents/blind/tracking/hypothesis.hpp"

namespace icebreaker {

// Adds to its cost. A fighter that is heard from another place is moved there.
void match_sounds(Hypothesis& hypothesis, const Evidence& evidence);

}  // namespace icebreaker
