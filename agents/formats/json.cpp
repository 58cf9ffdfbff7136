#include "agents/formats/json.hpp"

#include <set>

#include "simulator/error.hpp"

namespace icebreaker {

// The library's objects take time that grows with the square of their size.
constexpr std::size_t max_keys_in_object = 1000;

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
    return Json::parse(std::string_view(file.text), watch, true, true);
  } catch (const Json::exception& error) {
    if (as_utf8(file.text) != file.text) throw InputError(file.name, not_utf8);
    const std::string_view reason = error.what();
    throw InputError(file.name, " is not valid JSON: ", reason.substr(reason.find(']') + 2, 300),
                     ".");
  }
}

Json json_from(std::string_view text) { return Json::parse(text, nullptr, false); }

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string as_utf8(const std::string& text) { return json_from(json_text(text)); }

std::string cbor_of(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

Json from_cbor(std::string_view bytes) { return Json::from_cbor(bytes); }

Json binary_json(std::string_view bytes) { return Json::binary({bytes.begin(), bytes.end()}); }

std::string bytes_of(const Json& json) {
  return {json.get_binary().begin(), json.get_binary().end()};
}

std::string string_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  if (found == object.end()) return {};
  return found->is_string() ? found->get<std::string>() : json_text(*found);
}

}  // namespace icebreaker
