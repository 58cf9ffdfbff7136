// From the command line's options to what a long run needs.
#pragma once

#include "harness/catalogue/catalogue.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/games/runner.hpp"

namespace icebreaker {

// Each of --character against each of --versus, or against itself.
std::vector<GameSpec> games_from(const GameOptions& options, Catalogue& catalogue,
                                 std::size_t default_characters);

// The entrants, games and seed that the options give, all checked. Pairings and length are
// left unset. `stored` is the settings of the run that is resumed, unless its journal is in --out.
Schedule schedule_from(const RunOptions& options, const std::vector<std::string>& agents,
                       Catalogue& catalogue, std::size_t default_characters,
                       std::optional<Json> stored = {});

// For a command that uses one. Any more are named in a warning.
GameSpec only_game(const GameOptions& options, Catalogue& catalogue);
Matchup only_matchup(const GameOptions& options, Catalogue& catalogue);

// Of stale builds, and of names that may not mean what the user thinks.
std::vector<std::string> entrant_warnings(const Schedule& schedule);

// What is known to bear on a run's results before it starts. Throws InputError if its jars could
// not be seated.
std::vector<std::string> lineup_warnings(const Schedule& schedule, const RunOptions& options);
// A warning if the schedule is too short to reach each character that the user named.
std::vector<std::string> unplayed_characters(const Schedule& schedule, const RunOptions& options);

// Returns its argument, or throws InputError.
std::string one_of_ours(const std::string& typed);

// runs/KIND-DATE-TIME, made new.
fs::path new_run_folder(const std::string& kind);
void tell_how_to_resume(std::string_view what_is, const fs::path& folder,
                        const RunOptions& options);

Venue venue_for(const RunOptions& options, const fs::path& folder);
Crew crew_for(const RunOptions& options);

// Under their first names, as a run's settings keep them.
ParameterValues stored_values(std::string_view owner, const ParameterValues& values);
Json contents_of(const AgentSpec& agent);
// For a run's settings: its games, and what is in each profile, jar and character, since those can
// change while their names stay.
Json contents_json(const Schedule& schedule, Catalogue& catalogue);

}  // namespace icebreaker
