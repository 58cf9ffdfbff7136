// From a job's configuration to what its run needs.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/runs/runner/run_config.hpp"
#include "harness/runs/runner/runner.hpp"

namespace icebreaker {

inline constexpr std::size_t league_characters = 3;

// Each of the characters against each of `versus`, or against itself.
std::vector<GameSpec> games_from(const GameConfig& config, Catalogue& catalogue,
                                 std::size_t default_characters);
// For a job that uses one. Any more are named in a warning.
GameSpec only_game(const GameConfig& config, Catalogue& catalogue, const JobControl& control);

// The manifest of the journal in this folder, if another build has played in it.
std::optional<Manifest> manifest_of_another_build(const fs::path& folder);
// A run from before an upgrade keeps the settings that it stored for our agents, and opens though
// one of its bots no longer loads.
std::vector<Entrant> find_entrants(const std::vector<std::string>& names, const Venue& venue,
                                   const std::optional<Manifest>& earlier,
                                   const JobControl& control);
// Returns its argument, or throws InputError if that is a jar or a Python bot.
std::string one_of_ours(const std::string& typed);

// Of stale builds, and of names that may not mean what the user thinks.
std::vector<std::string> entrant_warnings(const std::vector<Entrant>& entrants);
// Those, and what else is known to bear on a run's results before it starts. Throws InputError if
// its jars could not be seated.
std::vector<std::string> lineup_warnings(const std::vector<Entrant>& entrants,
                                         const RunConfig& config, const JobControl& control);

// runs/KIND-DATE-TIME, made new.
fs::path new_run_folder(const std::string& kind);
// The one that was asked for, or else a new one.
fs::path run_folder(const RunConfig& config, const std::string& kind);
std::string how_to_resume(std::string_view what_is, const fs::path& folder,
                          const RunConfig& config);

Venue venue_for(const RunConfig& config, const fs::path& folder);
Workers workers_for(const RunConfig& config);

}  // namespace icebreaker
