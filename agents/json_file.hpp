// The envelope that all our JSON formats share: {"format": ..., "version": ...}.
#pragma once

#include <nlohmann/json.hpp>

#include "simulator/text/named_text.hpp"

namespace icebreaker {

using Json = nlohmann::ordered_json;

struct FileFormat {
  std::string_view name;
  int version;  // The one we write. Every earlier one is read too.
};

inline constexpr int max_json_depth = 32;

Json envelope(FileFormat format);

// Throws InputError, naming the file, for bad JSON, a repeated key or deep nesting.
Json parse_json(const NamedText& file);

// Returns the object with its top-level keys in lower case. Also throws InputError for another
// format or a later version.
Json parse_json_file(const NamedText& file, FileFormat format);

// The object with its keys spelled as these are. Throws InputError for any other key.
Json with_known_keys(const Json& object, std::span<const std::string_view> keys);

// The value of an object's key as text: a string as it is, and empty if there is none.
std::string string_in(const Json& object, std::string_view key);

// Bytes in JSON that is to be sent or kept as CBOR.
inline Json binary_json(const std::string& bytes) {
  return Json::binary({bytes.begin(), bytes.end()});
}
inline std::string bytes_of(const Json& json) {
  return {json.get_binary().begin(), json.get_binary().end()};
}

// Text that is not UTF-8, as a file's name may be, gets replacement characters.
std::string json_text(const Json& json, int indent = -1);

}  // namespace icebreaker
