// Finds a replay's characters, verifies it, and words the result.
#pragma once

#include "harness/catalogue/catalogue.hpp"
#include "simulator/verify.hpp"

namespace icebreaker {

struct OpenedReplay {
  std::string name;
  Replay replay;
  Matchup matchup;
};

// `named` is no character, one for both sides, or one for each. Without it, a character that the
// file does not name is known by how far it matches. Throws InputError if none does.
OpenedReplay open_replay(const fs::path& path, Catalogue& catalogue,
                         const std::vector<std::string>& named);

// Such as "10800 frames match (ZEN against ZEN, 3 rounds)".
std::string verdict_text(const OpenedReplay& opened, const Verdict& verdict);
std::string difference_text(const Difference& difference);

}  // namespace icebreaker
