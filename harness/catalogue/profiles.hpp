// From what a user types to the profiles that an agent plays by, with the files they name.
#pragma once

#include "agents/json_file.hpp"
#include "agents/profile.hpp"
#include "harness/support/files.hpp"

namespace icebreaker {

// Profiles for one character and league each, by file name, such as ZEN-std.json.
using LeagueProfiles = std::map<std::string, Profile>;

struct ProfileSet {
  Profile general;
  LeagueProfiles by_league;
};

// From a name, a profile's .json path, a folder of profiles or a .bot file, perhaps followed by
// ":key=value,...". A name has the profiles that ship in aiData/. For a name or a .bot file, the
// profiles in `preferred`, if it has any, take the place of those. Throws InputError.
ProfileSet find_profiles(std::string_view typed, const fs::path& preferred = {});

// If this names the shipped champion: what the same words meant in the first release.
std::optional<ProfileSet> first_champion_as(std::string_view typed);

// The folder that it takes profiles from, which may not exist yet. A single profile has none.
std::optional<fs::path> home_of_profiles(std::string_view typed);

// A path may hold the separator too, so the longest beginning that is a file or a folder is taken
// whole. Without one, this is the first separator.
std::size_t end_of_path(std::string_view text, char separator);
// From "key=value,...", where a value that is a path may hold commas.
ParameterValues values_with_paths(std::string_view text);
// Sets these, and reads the files that they name.
void override_values(AgentSpec& agent, const ParameterValues& values);

// If an agent's name is also that of a folder of profiles here.
std::optional<std::string> hidden_folder_warning(std::string_view typed);

bool has_profiles(const fs::path& folder);

// A warning for each of their bots that was edited after it was last built.
std::vector<std::string> stale_bots_in(const ProfileSet& profiles);

// As a packaged bot chooses.
const AgentSpec& choose_agent(const AgentSpec& general, const LeagueProfiles& by_league,
                              std::string_view character, bool speedrunning);

// With its files' contents, for CBOR.
Json agent_json(const AgentSpec& agent);
// Unless `load` is false, its .bot file is loaded, if it has one.
AgentSpec agent_from(const Json& json, bool load = true);

// Files by name.
using FolderContents = std::map<std::string, std::string>;

// Adds the profile under this name, and the files it needs under short names of their own.
void add_profile(FolderContents& folder, const std::string& name, Profile profile);
// Writes the profile last, so that its files are always there.
void write_profile(const fs::path& path, Profile profile, const Notify& notify = {});

}  // namespace icebreaker
