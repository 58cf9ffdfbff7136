#include "harness/lineup/catalogue/profiles.hpp"

#include <set>

#include "harness/base/support/content_hash.hpp"
#include "harness/base/support/crash.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/lineup/catalogue/limits.hpp"
#include "native/profile_choice.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

FileReader reader_in(const fs::path& folder) {
  return [folder](const std::string& path, bool is_default) {
    return read_data_file(path, is_default ? resource("aiData") : folder);
  };
}

Profile read_profile(const fs::path& path, bool speedrunning) {
  return parse_profile(read_file(path), speedrunning, reader_in(path.parent_path()),
                       [&](const std::string& name) {
                         return is_bot_file(name) ? load_bot(path.parent_path() / name) : name;
                       });
}

ProfileSet read_general(const fs::path& path) {
  ProfileSet profiles{read_profile(path, false)};
  if (parse_json_file(read_file(path), formats::profile).contains("speedrunning"))
    profiles.by_league[to_text(default_speed_profile_name)] = read_profile(path, true);
  return profiles;
}

void add_league_profiles(const fs::path& folder, ProfileSet& profiles) {
  for (const fs::path& path : list_folder(folder)) {
    const std::string name = path.filename().string();
    if (is_hidden(path) || !is_profile_name(name) || same_ignoring_case(name, default_profile_name))
      continue;
    std::erase_if(profiles.by_league,
                  [&](const auto& other) { return same_ignoring_case(other.first, name); });
    profiles.by_league[name] =
        read_profile(path, lower_case(name).ends_with(profile_name("", true)));
  }
}

ProfileSet read_folder(const fs::path& folder) {
  const fs::path general = find_ignoring_case(folder, default_profile_name);
  ProfileSet profiles = read_general(general);
  add_league_profiles(folder, profiles);
  for (const fs::path& path : list_folder(folder)) {
    const std::string name = path.filename().string();
    if (path == general || is_hidden(path) || is_profile_name(name) ||
        !lower_case(name).ends_with(".json"))
      continue;
    if (fs::is_regular_file(path) && fs::file_size(path) <= max_text_bytes &&
        looks_like_a_profile(read_file(path))) {
      throw InputError("No game would use ", path.string(),
                       ". Name it default.json, CHARACTER-std.json, CHARACTER-speed.json or "
                       "CHARACTER-style.json.");
    }
  }
  return profiles;
}

// The file of AGENT/PROFILE, if there is one and the words are no path.
std::optional<fs::path> shipped_profile(const fs::path& words) {
  std::error_code not_a_path;
  if (!is_agent_name(words.parent_path().string()) || fs::exists(words, not_a_path)) return {};
  const fs::path file =
      find_ignoring_case(resource("aiData") / lower_case(words.parent_path().string()),
                         words.stem().string() + ".json");
  return fs::exists(file, not_a_path) ? std::optional(file) : std::nullopt;
}

// What a user typed for an agent.
struct Typed {
  enum class Kind : std::uint8_t { name, folder, profile, bot };

  explicit Typed(std::string_view text) {
    text = trimmed(text);
    std::error_code not_a_path;
    const std::size_t colon = end_of_path(text, ':');
    head = trimmed(text.substr(0, colon));
    if (colon < text.size()) values = values_with_paths(text.substr(colon + 1));
    head = shipped_profile(head).value_or(head).string();
    kind = is_bot_file(head)                     ? Kind::bot
           : is_agent_name(head)                 ? Kind::name
           : fs::is_directory(head, not_a_path)  ? Kind::folder
           : lower_case(head).ends_with(".json") ? Kind::profile
                                                 : Kind::name;
    if (kind == Kind::name && fs::path(head).has_parent_path())
      throw InputError("There is no folder ", head,
                       ". Give a bot's folder, or a folder of profiles.");
    if (kind == Kind::name) head = find_agent(head).name;
    if (kind == Kind::bot) head = load_bot(head);
  }

  [[nodiscard]] bool is_agent() const { return kind == Kind::name || kind == Kind::bot; }
  [[nodiscard]] std::optional<fs::path> home() const {
    if (kind == Kind::folder) return head;
    return kind == Kind::name ? std::optional(resource("aiData") / head) : std::nullopt;
  }

  Kind kind;
  std::string head;
  ParameterValues values;
};

}  // namespace

const AgentSpec& ProfileSet::agent_for(std::string_view character, bool speedrunning) const {
  if (by_league.empty()) return general.agent;
  for (const std::string& wanted : profile_names_for(character, speedrunning)) {
    for (const auto& [name, profile] : by_league) {
      if (same_ignoring_case(name, wanted)) return profile.agent;
    }
  }
  return general.agent;
}

std::vector<const AgentSpec*> ProfileSet::agents() const {
  std::vector all{&general.agent};
  for (const auto& [name, profile] : by_league) all.push_back(&profile.agent);
  return all;
}

NamedText read_data_file(const std::string& name, const fs::path& folder) {
  fs::path path = folder / name;
  const bool is_a_word = name.find('.') == name.npos && !fs::path(name).has_parent_path();
  for (const fs::path& agent : list_folder(is_a_word ? resource("aiData") : fs::path())) {
    if (const fs::path shipped = find_ignoring_case(agent, name + ".net"); fs::exists(shipped))
      path = shipped;
  }
  return read_file(path, max_data_file_bytes);
}

std::size_t end_of_path(std::string_view text, char separator) {
  // On Windows, the colon of C:\bots ends no path.
  const std::size_t drive = text.find(':') == 1 && fs::path(text).has_root_name() ? 2 : 0;
  std::error_code not_a_path;
  for (std::size_t end = text.size(); end > drive && end != text.npos;
       end = text.rfind(separator, end - 1)) {
    if (fs::exists(trimmed(text.substr(0, end)), not_a_path)) return end;
  }
  return std::min(text.find(separator, drive), text.size());
}

ParameterValues values_with_paths(std::string_view text) {
  ParameterValues paths;
  std::string others;
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find(','), text.size());
    const std::size_t equals = text.find('=');
    const std::size_t path_end =
        equals < end ? equals + 1 + end_of_path(text.substr(equals + 1), ',') : end;
    if (path_end == end) {
      others += concat(text.substr(0, end), ",");
      continue;
    }
    end = path_end;
    paths.emplace(trimmed(text.substr(0, equals)),
                  trimmed(text.substr(equals + 1, end - equals - 1)));
  }
  if (!others.empty()) others.pop_back();
  paths.merge(parse_values(others));
  return paths;
}

void override_values(AgentSpec& agent, const ParameterValues& values) {
  const std::vector<Parameter> before = parameters_of(agent);
  for (const auto& [key, value] : values) agent.set(key, value);
  // Which file is the default may depend on another value, as a network does on the archetype.
  for (const Parameter& parameter : parameters_of(agent)) {
    const auto earlier = std::ranges::find(before, parameter.name, &Parameter::name);
    if (earlier == before.end() || earlier->value != parameter.value)
      agent.files.erase(parameter.name);
  }
  attach_files(agent, reader_in({}));
}

void override_values(ProfileSet& profiles, const ParameterValues& values) {
  override_values(profiles.general.agent, values);
  for (auto& [name, profile] : profiles.by_league) {
    if (profile.agent.name == profiles.general.agent.name) override_values(profile.agent, values);
  }
  if (values.empty() || may_speedrun(profiles.general.agent)) return;
  std::erase_if(profiles.by_league, [](const auto& profile) {
    return lower_case(profile.first).ends_with(profile_name("", true));
  });
}

bool has_profiles(const fs::path& folder) {
  return !folder.empty() && fs::exists(find_ignoring_case(folder, default_profile_name));
}

std::vector<std::string> stale_bots_in(const ProfileSet& profiles) {
  std::set<std::string> agents;
  for (const AgentSpec* agent : profiles.agents()) agents.insert(agent->name);
  std::vector<std::string> warnings;
  for (const std::string& agent : agents) {
    if (std::optional<std::string> warning =
            is_bot_file(agent) ? stale_build_warning(agent) : std::nullopt)
      warnings.push_back(std::move(*warning));
  }
  return warnings;
}

std::optional<std::string> hidden_folder_warning(std::string_view text) {
  if (!names_shipped_agent(text)) return std::nullopt;
  const Typed typed(text);
  if (typed.kind != Typed::Kind::name || !has_profiles(typed.head)) return std::nullopt;
  const std::optional<fs::path> home = typed.home();
  if (home && fs::exists(*home) && fs::equivalent(typed.head, *home)) return std::nullopt;
  return concat(typed.head, " means the shipped agent. For the folder of profiles here, write ./",
                typed.head, ".");
}

std::optional<fs::path> home_of_profiles(std::string_view typed) { return Typed(typed).home(); }

ProfileSet find_profiles(std::string_view text, const fs::path& preferred) {
  const std::string description = concat(text, ", while it was being loaded");
  const Suspect suspect(description);
  const Typed typed(text);
  const fs::path folder =
      typed.is_agent() && has_profiles(preferred) ? preferred : typed.home().value_or("");
  if (typed.kind == Typed::Kind::folder && !has_profiles(folder))
    throw InputError(folder.string(),
                     " has no default.json, so it is no folder of profiles. Give an agent's name, "
                     "a profile or a .bot file.");
  ProfileSet profiles = has_profiles(folder) ? read_folder(folder)
                        : typed.is_agent()   ? ProfileSet{{{typed.head}}}
                                             : read_general(typed.head);
  if (typed.is_agent() && profiles.general.agent.name != typed.head)
    throw InputError(folder.string(), " holds profiles of ", profiles.general.agent.name,
                     ", not of ", typed.head, ". Give another folder.");
  if (typed.is_agent() && !preferred.empty() && folder != preferred)
    add_league_profiles(preferred, profiles);
  override_values(profiles, typed.values);
  return profiles;
}

bool names_shipped_agent(std::string_view typed) {
  return is_agent_name(trimmed(typed.substr(0, typed.find(':'))));
}

Json agent_json(const AgentSpec& agent) {
  Json files = Json::object();
  for (const auto& [parameter, file] : agent.files)
    files[parameter] = Json::array({file->name, binary_json(file->text)});
  return {agent.name, agent.values, std::move(files)};
}

AgentSpec agent_from(const Json& json, bool load) {
  AgentSpec agent{json.at(0), json.at(1)};
  if (load && is_bot_file(agent.name)) load_bot(agent.name);
  for (const auto& [parameter, file] : json.at(2).items())
    agent.set(parameter, NamedText{file.at(0), bytes_of(file.at(1))});
  return agent;
}

std::string name_by_contents(std::string_view contents) {
  return hash_of(contents).substr(0, limit::name_length - std::string_view(".json").size());
}

void add_profile(FolderContents& folder, const std::string& name, Profile profile) {
  for (const auto& [parameter, file] : ParameterFiles(profile.agent.files)) {
    // So that profiles share a file exactly when they should.
    const std::string extension = fs::path(file->name).extension().string();
    const std::string short_name =
        (name_by_contents(file->text) + extension).substr(0, limit::name_length);
    folder[short_name] = file->text;
    profile.agent.set(parameter, short_name);
  }
  folder[name] = profile_text(profile);
}

void write_profile(const fs::path& path, Profile profile, const Notify& notify) {
  std::string& agent = profile.agent.name;
  if (is_bot_file(agent)) agent = fs::relative(agent, fs::absolute(path).parent_path()).string();
  FolderContents contents;
  add_profile(contents, path.filename().string(), profile);
  const auto own = contents.extract(path.filename().string());
  for (const auto& [name, bytes] : contents)
    write_keeping_old(path.parent_path() / name, bytes, notify);
  write_file(path, own.mapped());
}

}  // namespace icebreaker
