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

ProfileSet read_folder(const fs::path& folder) {
  const fs::path general = find_ignoring_case(folder, default_profile_name);
  ProfileSet profiles{read_profile(general)};
  for (const fs::path& path : list_folder(folder)) {
    const std::string name = path.filename();
    if (path == general || !lower_case(name).ends_with(".json")) continue;
    if (is_profile_name(name)) {
      profiles.by_league[name] = read_profile(path);
    } else if (looks_like_a_profile(read_file(path))) {
      throw InputError("No game would use ", path.string(),
                       ". Name it default.json, CHARACTER-std.json or CHARACTER-speed.json.");
    }
  }
  return profiles;
}

void override_values(AgentSpec& agent, const ParameterValues& values) {
  for (const auto& [key, value] : values) agent.set(key, value);
  attach_files(agent, reader_in({}));
}

bool names_an_agent(std::string_view typed) {
  const std::string_view name = trimmed(typed.substr(0, typed.find(':')));
  return std::ranges::any_of(
      agent_table(), [&](const AgentEntry& entry) { return same_ignoring_case(entry.name, name); });
}

}  // namespace

std::optional<fs::path> home_of_profiles(std::string_view typed) {
  typed = trimmed(typed);
  std::error_code not_a_path;
  if (!names_an_agent(typed) && fs::is_directory(typed, not_a_path)) return typed;
  if (!names_an_agent(typed) && lower_case(typed).ends_with(".json")) return std::nullopt;
  return resource("aiData") / parse_agent_spec(typed).name;
}

ProfileSet find_profiles(std::string_view typed, const fs::path& preferred) {
  const auto has_profiles = [](const fs::path& folder) {
    return fs::exists(find_ignoring_case(folder, default_profile_name));
  };
  const std::optional<fs::path> home = home_of_profiles(typed);
  const bool named = names_an_agent(typed);
  const AgentSpec given = named ? parse_agent_spec(typed) : AgentSpec{};
  ProfileSet profiles = !preferred.empty() && has_profiles(preferred) ? read_folder(preferred)
                        : !home                         ? ProfileSet{read_profile(trimmed(typed))}
                        : !named || has_profiles(*home) ? read_folder(*home)
                                                        : ProfileSet{{{given.name}}};
  if (named && profiles.general.agent.name != given.name)
    throw InputError(preferred.empty() && home ? home->string() : preferred.string(),
                     " holds profiles of ", profiles.general.agent.name, ", not of ", given.name,
                     ". Give another folder.");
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
  for (const auto& [parameter, file] : ParameterFiles(profile.agent.files)) {
    // Named by content, so that profiles share a file exactly when they should.
    const std::string extension = fs::path(file->name).extension();
    const std::string short_name =
        (fingerprint(file->text) + extension).substr(0, limit::name_length);
    folder[short_name] = file->text;
    profile.agent.set(parameter, short_name);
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
