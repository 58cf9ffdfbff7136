// A replay as a video of the official game's window, with its sound. The user's ffmpeg encodes it.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/game/analysis/replay_check.hpp"

namespace icebreaker {

// Of the frames that match, in the format that the file's extension names. Throws InputError or
// Interrupted, and then writes nothing.
void write_video(const OpenedReplay& opened, const Verdict& verdict, const Venue& venue,
                 const fs::path& file, const JobControl& control = {});

}  // namespace icebreaker
