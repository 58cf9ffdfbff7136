// A bot as the server loads it, and as the organisers ask for it.
#pragma once

#include "harness/base/archive/archive.hpp"
#include "harness/lineup/catalogue/profiles.hpp"

namespace icebreaker {

struct Bot {
  std::string name;
  ProfileSet profiles;
};

// Writes folder/data/ai/NAME.jar and folder/data/aiData/NAME/. A file already there that would
// change or be left over is kept as a .bak file.
void install_bot(const Bot& bot, const fs::path& folder, const Notify& notify = {});

// Writes folder/NAME.zip with the jar, its aiData, the source and a README, and returns its path.
// One that the user has changed is kept as a .bak file.
fs::path write_submission(const Bot& bot, const fs::path& folder, const Notify& notify);

// What keeps the jar's libraries from loading on the organisers' machines. Empty if nothing does.
std::vector<std::string> portability_problems(const Bot& bot);

}  // namespace icebreaker
