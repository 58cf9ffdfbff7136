// What a bot loaded, by content, so that a result belongs to the code that played.
#pragma once

#include <chrono>
#include <map>

#include "harness/base/support/content_hash.hpp"
#include "harness/lineup/entrants/entrant.hpp"

namespace icebreaker {

// By path. A file of the user's project is named from the entrant's folder, so that the project can
// be moved. The hash of a folder is that of its entries' names, and a missing file's is empty.
using FileHashes = std::map<std::string, std::string>;

// A live bot has its fingerprint under this name, and nothing else.
inline constexpr const char* live_bot_key = "<object>";

struct HashedFile {
  std::string hash;
  // Whether it may have been saved since the moment that was asked about.
  bool is_new = false;
};

// Such as "models/*.pt". Its hash is that of the names that match.
bool is_a_pattern(const fs::path& path);

// A file is read again only when it has changed. Any thread may call this.
HashedFile hash_file(const fs::path& path, std::chrono::system_clock::time_point since = {});

// From a name in FileHashes to the path.
fs::path path_of_loaded(const std::string& name, const Entrant& entrant);
// The other way round. `project` is the folder that counts as the bot's own.
std::string name_of_loaded(const fs::path& path, const Entrant& entrant, const fs::path& project);

// Whether it comes with something that is installed, and so changes with an upgrade. A .bot file
// must be built again after one.
bool is_library(const std::string& name);

}  // namespace icebreaker
