#pragma once

#include "harness/base/support/files.hpp"
#include "simulator/types.hpp"

namespace icebreaker {

// The players in a name that file_stem() or the official server gave, or else P1 and P2.
PerSide<std::string> players_named_by(const fs::path& replay);

}  // namespace icebreaker
