// Compares a hypothesis with what a blind player knows besides the sound.
#pragma once

#include "agents/blind/tracking/evidence.hpp"
#include "agents/blind/tracking/hypothesis.hpp"

namespace icebreaker {

// That is its control flag, the delayed facings, how often the opponent guards, and that the round
// goes on. It adds to the cost, and corrects what is certainly wrong.
void match_frame(Hypothesis& hypothesis, const Evidence& evidence, const SoundedFrame& played);

}  // namespace icebreaker
