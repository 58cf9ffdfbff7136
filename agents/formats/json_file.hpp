// Our JSON files, as people save and edit them.
#pragma once

#include <span>

#include "agents/formats/formats.hpp"

namespace icebreaker {

// Returns the object in today's version, with its top-level keys in lower case. Throws InputError
// as parse_json() does, and for another format or a later version.
Json parse_json_file(const NamedText& file, const FileFormat& format);

// The object with its keys spelled as these are. Throws InputError for any other key.
Json with_known_keys(const Json& object, std::span<const std::string_view> keys);

}  // namespace icebreaker
