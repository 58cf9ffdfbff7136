#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "simulator/text/text.hpp"

namespace icebreaker {

// The contents of files in the bot's aiData folder, by name.
using DataFiles = std::map<std::string, std::string>;

inline DataFiles::const_iterator find_file(const DataFiles& files, std::string_view name) {
  return std::ranges::find_if(
      files, [&](const auto& entry) { return same_ignoring_case(entry.first, name); });
}

}  // namespace icebreaker
