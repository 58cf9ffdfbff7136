#pragma once

#include <string>
#include <vector>

namespace icebreaker {

// Where a run's games find what they need, and how they are refereed.
struct Venue {
  std::string ice;         // The official game's folder, if there is one.
  std::string characters;  // A folder of character folders, if not the official game's.
  std::string logs;
  bool strict = false;
  int patience_ms =
      10'000;  // After this long without an answer, a player in another process has hung.
  std::vector<std::string> character_folders;  // Single characters, which come before all others.
  std::string python;                          // What runs Python bots, if not the python3 on PATH.
};

}  // namespace icebreaker
