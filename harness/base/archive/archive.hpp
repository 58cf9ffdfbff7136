// Zip files, and so jars.
#pragma once

#include <map>
#include <optional>

#include "harness/base/support/files.hpp"

namespace icebreaker {

// Contents by path.
using Archive = std::map<std::string, std::string>;

// Adds the file, or every file below the folder, under the name `as`.
void add_files(Archive& archive, const fs::path& from, const fs::path& as);

// Atomic, and the same bytes for the same contents.
void write_zip(const fs::path& path, const Archive& archive);

// Whether write_zip() wrote it, and nobody has changed its entries since.
bool is_untouched_zip(const fs::path& path);

// Nothing if it is no zip, or lacks the entry.
std::optional<std::string> zip_entry(const fs::path& path, const std::string& name);

}  // namespace icebreaker
