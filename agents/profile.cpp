#include "agents/profile.hpp"

#include "agents/formats/json_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

Profile read(const Json& object, const std::function<std::string(const std::string&)>& resolve) {
  constexpr std::array<std::string_view, 6> keys{"format",     "version", "agent",
                                                 "parameters", "made_by", "speedrunning"};
  const Json json = with_known_keys(object, keys);
  if (!json.contains("agent"))
    throw InputError("It names no agent. Add \"agent\": \"icebreaker\", say.");
  const std::string name(trimmed(string_in(json, "agent")));
  Profile profile{{std::string(find_agent(resolve ? resolve(name) : name).name), {}},
                  string_in(json, "made_by")};
  const Json parameters = json.value("parameters", Json::object());
  if (!parameters.is_object())
    throw InputError("\"parameters\" must be an object, as in {\"simulations\": 128}.");
  for (const auto& [key, value] : parameters.items())
    profile.agent.values[std::string(trimmed(key))] = string_in(parameters, key);
  parameters_of(profile.agent);
  return profile;
}

}  // namespace

Profile parse_profile(const NamedText& file, bool speedrunning, const FileReader& reader,
                      const std::function<std::string(const std::string&)>& resolve) {
  Json json = parse_json_file(file, formats::profile);
  try {
    const Json part = json.value("speedrunning", Json::object());
    if (!part.is_object())
      throw InputError("\"speedrunning\" must be an object, with an agent and its parameters.");
    if (speedrunning) {
      for (const auto& [key, value] : part.items()) json[lower_case(trimmed(key))] = value;
    }
    Profile profile = read(json, resolve);
    if (reader) attach_files(profile.agent, reader);
    return profile;
  } catch (const InputError& error) {
    throw InputError(file.name, ": ", error.what());
  }
}

bool looks_like_a_profile(const NamedText& file) {
  return lower_case(file.text).find(formats::profile.name) != std::string::npos;
}

std::string profile_text(const Profile& profile) {
  Json json = envelope(formats::profile);
  json["agent"] = profile.agent.name;
  json["parameters"] = Json::object();
  for (const auto& [key, value] : profile.agent.values) {
    const Json number = json_from(value);
    json["parameters"][key] = number.is_number() ? number : Json(value);
  }
  json["made_by"] = profile.made_by;
  return json_text(json, 2) + "\n";
}

}  // namespace icebreaker
