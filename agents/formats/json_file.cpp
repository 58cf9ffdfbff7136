#include "agents/formats/json_file.hpp"

#include "simulator/error.hpp"

namespace icebreaker {

Json parse_json_file(const NamedText& file, const FileFormat& format) {
  require_text(file);
  const Json parsed = parse_json(file);
  Json json = Json::object();
  if (parsed.is_object()) {
    for (const auto& [key, value] : parsed.items()) json[lower_case(trimmed(key))] = value;
  }
  const Json& name = json["format"];
  if (!name.is_string() || !same_ignoring_case(trimmed(name.get<std::string>()), format.name)) {
    throw InputError(file.name, " is not an ", format.name, " file. One begins {\"format\": \"",
                     format.name, "\", \"version\": ", format.version, ", ...}.");
  }
  upgrade(json, format, file.name);
  return json;
}

Json with_known_keys(const Json& object, std::span<const std::string_view> keys) {
  if (!object.is_object()) throw InputError("It must be an object, in braces.");
  Json known = Json::object();
  for (const auto& [key, value] : object.items())
    known[std::string(keys[position_of(key, keys, "key")])] = value;
  return known;
}

}  // namespace icebreaker
