// What the commands that train a network share.
#pragma once

#include "harness/cli/run_setup.hpp"
#include "harness/learning/trainer.hpp"

namespace icebreaker {

// Against the schedule's entrants, in its games.
Course course_for(const RunOptions& options, const Schedule& schedule, Catalogue& catalogue);
// What decides such a course, for its checkpoint.
Json course_settings(const Schedule& schedule, const Parameters& parameters, Catalogue& catalogue);

// As train(), with a status line that begins with the label.
std::int64_t train_aloud(Trainer& trainer, TrainingRun run, const std::string& label = {});

std::optional<TrainingRun::Seconds> seconds_in(std::optional<double> minutes);

}  // namespace icebreaker
