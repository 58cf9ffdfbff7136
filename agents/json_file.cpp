#include "agents/json_file.hpp"

#include <set>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// The library's objects take time that grows with the square of their size.
constexpr std::size_t max_keys_in_object = 1000;

// The library checks the encoding of what it writes.
bool is_utf8(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::ignore) == json_text(text);
}

}  // namespace

Json parse_json(const NamedText& file) {
  std::vector<std::set<std::string>> open_objects;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > max_json_depth)
      throw InputError(file.name, " nests deeper than the limit of ", max_json_depth, ".");
    if (event == Json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event != Json::parse_event_t::key) return true;
    const auto& key = parsed.get_ref<const std::string&>();
    if (!open_objects.back().insert(lower_case(key)).second) {
      throw InputError(file.name, " has the key ", in_quotes(key), " twice. Remove one.");
    }
    if (open_objects.back().size() > max_keys_in_object) {
      throw InputError(file.name, " has an object of more than ", max_keys_in_object, " keys.");
    }
    return true;
  };
  try {
    return Json::parse(file.text, watch, true, true);
  } catch (const Json::exception& error) {
    if (!is_utf8(file.text)) throw InputError(file.name, " is not UTF-8 text. Save it as UTF-8.");
    const std::string_view reason = error.what();
    throw InputError(file.name, " is not valid JSON: ", reason.substr(reason.find(']') + 2, 300),
                     ".");
  }
}

Json envelope(FileFormat format) { return {{"format", format.name}, {"version", format.version}}; }

Json parse_json_file(const NamedText& file, FileFormat format) {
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
  const Json& given = json["version"];
  const Json version =
      given.is_string() ? Json::parse(given.get<std::string>(), nullptr, false) : given;
  if (!version.is_number() || version < 1 || version > format.version) {
    throw InputError(file.name, " has version ", in_quotes(json_text(given)),
                     ", and this Icebreaker reads ", format.name, " up to version ", format.version,
                     ". Correct it, or upgrade Icebreaker.");
  }
  return json;
}

Json with_known_keys(const Json& object, std::span<const std::string_view> keys) {
  if (!object.is_object()) throw InputError("It must be an object, in braces.");
  Json known = Json::object();
  for (const auto& [key, value] : object.items())
    known[std::string(keys[position_of(key, keys, "key")])] = value;
  return known;
}

std::string string_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  if (found == object.end()) return {};
  return found->is_string() ? found->get<std::string>() : json_text(*found);
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace icebreaker
