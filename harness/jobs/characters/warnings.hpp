// What is wrong with character files that we can read all the same.
#pragma once

#include <vector>

#include "simulator/character.hpp"
#include "simulator/text/named_text.hpp"

namespace icebreaker {

// For each file, the first place where the official game would crash or read something other than
// `character`, which is what we made of them.
std::vector<std::string> official_misreadings(const Character& character, const NamedText& settings,
                                              const NamedText& motions);

// Rows that load anywhere, but are unlikely to be meant.
std::vector<std::string> doubtful_rows(const Character& character, const std::string& file_name);

}  // namespace icebreaker
