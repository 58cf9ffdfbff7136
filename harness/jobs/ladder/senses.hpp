// What a run's entrants see and hear.
#pragma once

#include "harness/jobs/ladder/jobs.hpp"
#include "harness/runs/runner/manifest.hpp"

namespace icebreaker {

// Whether it is one of our agents that listens whatever it is shown.
bool plays_by_sound(const Entrant& entrant);

// Each name is an entrant, its file, a folder of them, or "all", which leaves out the sample MctsAi
// as the competition does. Throws InputError for any other.
void make_blind(const std::vector<std::string>& names, std::vector<Entrant>& entrants);

// Reads whatever art and sounds an entrant may ask for, so that a damaged file is named before any
// game. Returns warnings, and throws InputError.
std::vector<std::string> check_media(const Schedule& schedule, const Venue& venue);

// Adds the settings that can change a result. The venue is the run's own. Throws InputError.
void describe_senses(const Schedule& schedule, const Venue& venue, Manifest::Rating& rating);
// It has no rows if all is as usual.
Table senses_table(const Schedule& schedule, const MediaSettings& media);

}  // namespace icebreaker
