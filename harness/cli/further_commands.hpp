// What a ladder does not need. It comes from further_commands.cpp or, in the quick first build of
// ./run, from further_commands_left_out.cpp.
#pragma once

#include "harness/jobs/ladder/jobs.hpp"

namespace icebreaker {

class CommandList;

// If they are left out, returns how to get them.
std::string add_further_commands(CommandList& list);
RatingResult official_match(const RatingConfig& config, const JobControl& control);
// Answers an MPI request that is not for a game.
std::function<Json(const Json&)> further_work();

}  // namespace icebreaker
