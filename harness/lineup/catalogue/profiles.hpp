// From what a user types to the profiles that an agent plays by, with the files they name.
#pragma once

#include "agents/formats/json_file.hpp"
#include "agents/profile.hpp"
#include "harness/base/support/files.hpp"

namespace icebreaker {

// Profiles for one character and league each, by file name, such as ZEN-std.json.
using LeagueProfiles = std::map<std::string, Profile>;

struct ProfileSet {
  Profile general;
  LeagueProfiles by_league;

  // As a packaged bot chooses.
  [[nodiscard]] const AgentSpec& agent_for(std::string_view character, bool speedrunning) const;
  // Of each profile, beginning with the general one.
  [[nodiscard]] std::vector<const AgentSpec*> agents() const;
};

// From a name, a shipped profile such as "minimax/ZEN-std", a profile's .json path, a folder of
// profiles or a .bot file, perhaps followed by
// ":key=value,...". A name has the profiles that ship in aiData/. For a name or a .bot file, the
// profiles in `preferred`, if it has any, take the place of those. Throws InputError.
ProfileSet find_profiles(std::string_view typed, const fs::path& preferred = {});

// Whether it is an agent's name, perhaps with values, and so means whatever this release ships.
bool names_shipped_agent(std::string_view typed);

// From a path, or from the name of a shipped network, such as "champion".
NamedText read_data_file(const std::string& name, const fs::path& folder = {});

// The folder that it takes profiles from, which may not exist yet. A single profile has none.
std::optional<fs::path> home_of_profiles(std::string_view typed);

// A path may hold the separator too, so the longest beginning that is a file or a folder is taken
// whole. Without one, this is the first separator.
std::size_t end_of_path(std::string_view text, char separator);
// From "key=value,...", where a value that is a path may hold commas.
ParameterValues values_with_paths(std::string_view text);
// Sets these, and reads the files that they name.
void override_values(AgentSpec& agent, const ParameterValues& values);
// The same, in each profile that is of the general one's agent.
void override_values(ProfileSet& profiles, const ParameterValues& values);

// If an agent's name is also that of a folder of profiles here.
std::optional<std::string> hidden_folder_warning(std::string_view typed);

bool has_profiles(const fs::path& folder);

// A warning for each of their bots that was edited after it was last built.
std::vector<std::string> stale_bots_in(const ProfileSet& profiles);

// With its files' contents, for CBOR.
Json agent_json(const AgentSpec& agent);
// Unless `load` is false, its .bot file is loaded, if it has one.
AgentSpec agent_from(const Json& json, bool load = true);

// Files by name.
using FolderContents = std::map<std::string, std::string>;

// The same contents have the same name, which is short enough for a bot's folder.
std::string name_by_contents(std::string_view contents);
// Adds the profile under this name, and the files it needs under short names of their own.
void add_profile(FolderContents& folder, const std::string& name, Profile profile);
// Writes the profile last, so that its files are always there.
void write_profile(const fs::path& path, Profile profile, const Notify& notify = {});

}  // namespace icebreaker
