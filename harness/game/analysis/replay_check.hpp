// Finds a replay's characters, verifies it, and words the result.
#pragma once

#include "harness/game/referee/seat.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "simulator/verify.hpp"

namespace icebreaker {

struct OpenedReplay {
  std::string name;
  Replay replay;
  Matchup matchup;
  bool rules_are_known = true;  // If not, it goes as far by either.
};

// Ends the title of a table that is from a replay which stops matching.
inline constexpr std::string_view partial_mark = " (part of the game)";

struct ReplayHints {
  std::vector<std::string> characters;  // None, one for both sides, or one for each.
  std::optional<RuleSet> rules;
  RuleSet likelier_rules = RuleSet::v4_50;
};

// The file names neither its rules nor whose numbering it has. The likeliest come first.
std::vector<RuleSet> rules_to_try(const Replay& replay, const ReplayHints& hints);

// What neither the file nor the hints say is known by how far it matches. Throws InputError if no
// character does.
OpenedReplay open_replay(const fs::path& path, Catalogue& catalogue, const ReplayHints& hints);

// Shows it the frames that match, as the referee would have. The last round may be unfinished.
void show_replay(const OpenedReplay& opened, const Verdict& verdict, Onlooker& onlooker);

// Such as "10800 frames match (ZEN against ZEN, 3 rounds)".
std::string verdict_text(const OpenedReplay& opened, const Verdict& verdict);
std::string difference_text(const Difference& difference);

}  // namespace icebreaker
