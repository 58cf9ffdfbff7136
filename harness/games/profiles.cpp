#include "harness/games/profiles.hpp"

#include "agents/sealed_file.hpp"
#include "harness/referee/rules.hpp"
#include "native/profile_choice.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

FileReader reader_in(const fs::path& folder) {
  return [folder](const std::string& path, bool is_default) {
    return read_file((is_default ? resource("aiData") : folder) / path, max_data_file_bytes);
  };
}

Profile read_profile(const fs::path& path) {
  return parse_profile(read_file(path), reader_in(path.parent_path()));
}

bool uses_file(const Profile& profile, const fs::path& path) {
  return std::ranges::any_of(profile.agent.files, [&](const auto& entry) {
    return fs::equivalent(entry.second->name, path);
  });
}

ProfileSet read_folder(const fs::path& folder) {
  const fs::path general = find_ignoring_case(folder, default_profile_name);
  ProfileSet profiles{read_profile(general)};
  std::vector<fs::path> strays;
  for (const fs::path& path : list_folder(folder)) {
    const std::string name = path.filename();
    if (path == general || !lower_case(name).ends_with(".json") || name.starts_with("mem-"))
      continue;
    if (is_profile_name(name)) {
      profiles.by_league[name] = read_profile(path);
    } else if (!uses_file(profiles.general, path)) {
      strays.push_back(path);
    }
  }
  for (const fs::path& path : strays) {
    const auto uses = [&](const auto& entry) { return uses_file(entry.second, path); };
    if (std::ranges::none_of(profiles.by_league, uses)) {
      throw InputError("No game would use ", path.string(),
                       ". Name it default.json, CHARACTER-std.json or CHARACTER-speed.json.");
    }
  }
  return profiles;
}

void override_values(AgentSpec& agent, const ParameterValues& values) {
  for (const auto& [key, value] : values) {
    const auto is_this = [name = std::string_view(key)](const auto& entry) {
      return same_ignoring_case(entry.first, name);
    };
    std::erase_if(agent.values, is_this);
    std::erase_if(agent.files, is_this);
    agent.values[key] = value;
  }
  attach_files(agent, reader_in({}));
}

bool names_an_agent(std::string_view typed) {
  const std::string_view name = trimmed(typed.substr(0, typed.find(':')));
  return std::ranges::any_of(
      agent_table(), [&](const AgentEntry& entry) { return same_ignoring_case(entry.name, name); });
}

}  // namespace

ProfileSet find_profiles(std::string_view typed) {
  typed = trimmed(typed);
  if (!names_an_agent(typed)) {
    std::error_code not_a_path;
    if (fs::is_directory(typed, not_a_path)) return read_folder(typed);
    if (lower_case(typed).ends_with(".json")) return {read_profile(typed)};
  }
  const AgentSpec given = parse_agent_spec(typed);
  const fs::path shipped = resource("aiData") / given.name;
  ProfileSet profiles = fs::exists(shipped / default_profile_name) ? read_folder(shipped)
                                                                   : ProfileSet{{{given.name}}};
  override_values(profiles.general.agent, given.values);
  for (auto& [name, profile] : profiles.by_league) override_values(profile.agent, given.values);
  return profiles;
}

const AgentSpec& choose_agent(const AgentSpec& general, const LeagueProfiles& by_league,
                              std::string_view character, bool speedrunning) {
  const std::string wanted = profile_name(character, speedrunning);
  for (const auto& [name, profile] : by_league) {
    if (same_ignoring_case(name, wanted)) return profile.agent;
  }
  return general;
}

void add_profile(FolderContents& folder, const std::string& name, Profile profile) {
  for (const auto& [parameter, file] : profile.agent.files) {
    // Named by content, so that profiles share a file exactly when they should.
    const std::string extension = fs::path(file->name).extension();
    const std::string short_name =
        (fingerprint(file->text) + extension).substr(0, limit::name_length);
    folder[short_name] = file->text;
    std::erase_if(profile.agent.values, [name = std::string_view(parameter)](const auto& entry) {
      return same_ignoring_case(entry.first, name);
    });
    profile.agent.values[parameter] = short_name;
  }
  folder[name] = profile_text(profile);
}

void write_profile(const fs::path& path, const Profile& profile) {
  FolderContents contents;
  add_profile(contents, path.filename(), profile);
  const auto own = contents.extract(path.filename());
  for (const auto& [name, bytes] : contents) write_file(path.parent_path() / name, bytes);
  write_file(path, own.mapped());
}

}  // namespace icebreaker
