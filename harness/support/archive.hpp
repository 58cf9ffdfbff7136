// Zip files, and so jars.
#pragma once

#include <map>

#include "harness/support/files.hpp"

namespace icebreaker {

// Contents by path.
using Archive = std::map<std::string, std::string>;

// Adds the file, or every file below the folder, under the name `as`.
void add_files(Archive& archive, const fs::path& from, const fs::path& as);

// Atomic, and the same bytes for the same contents.
void write_zip(const fs::path& path, const Archive& archive);

}  // namespace icebreaker
