// JSON values, as text and as CBOR. The library's readers and writers are slow to compile, so only
// json.cpp calls them.
#pragma once

#include <nlohmann/json.hpp>

#include "simulator/text/named_text.hpp"

namespace icebreaker {

using Json = nlohmann::ordered_json;

inline constexpr int max_json_depth = 32;

// Throws InputError, naming the file, for bad JSON, a repeated key or deep nesting.
Json parse_json(const NamedText& file);
// The value is_discarded() if the text is no JSON.
Json json_from(std::string_view text);

// Text that is not UTF-8, as a file's name may be, gets replacement characters.
std::string json_text(const Json& json, int indent = -1);
// The same replacements, in a plain string.
std::string as_utf8(const std::string& text);

std::string cbor_of(const Json& json);
// Throws Json::exception.
Json from_cbor(std::string_view bytes);

// Bytes in JSON that is to be sent or kept as CBOR.
Json binary_json(std::string_view bytes);
std::string bytes_of(const Json& json);

// The value of an object's key as text: a string as it is, and empty if there is none.
std::string string_in(const Json& object, std::string_view key);

}  // namespace icebreaker
