// A folder of other people's bots, as a teacher or an organiser collects them.
#pragma once

#include "harness/base/support/files.hpp"
#include "harness/lineup/catalogue/venue.hpp"

namespace icebreaker {

struct Submissions {
  std::vector<std::string> agents;    // As they would be typed, in order of name.
  std::vector<std::string> warnings;  // One for each entry that looks like a bot, and is left out.
  LooseFiles files_used;
};

// Whether it is a folder, but neither a folder of profiles nor an agent's name.
bool names_submissions(const std::string& typed);

// Each .jar, .py and .bot file in it, and the bot in each of its folders. Throws InputError if
// there are none.
Submissions find_submissions(const fs::path& folder);

}  // namespace icebreaker
