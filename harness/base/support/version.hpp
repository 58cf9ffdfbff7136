// Which Icebreaker this is.
#pragma once

#include <string>

namespace icebreaker {

// Twelve digits, with "-dirty" if files were edited, or "unknown" if the build had no git to ask.
// It comes from a file, and is not compiled in: a journal holds the hash of the Python module that
// a bot has loaded, and must not change with the commit.
const std::string& project_commit();
std::string project_version();

// Such as "0.2.0 (commit 0123456789ab)".
std::string version_text();

}  // namespace icebreaker
