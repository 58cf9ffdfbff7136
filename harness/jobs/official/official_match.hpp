#pragma once

#include "harness/jobs/ladder/jobs.hpp"

namespace icebreaker {

// As run_match(), but in the real server, in real time and with no journal.
RatingResult run_official_match(const RatingConfig& config, const JobControl& control = {});

}  // namespace icebreaker
