#pragma once

#include <optional>

#include "harness/base/support/files.hpp"
#include "harness/lineup/catalogue/venue.hpp"

namespace icebreaker {

// The files that somebody else handed in, which are all of the user's that their bot may see.
struct Submission {
  std::string collection;  // The folder of all submissions. Both paths are absolute.
  std::string folder;
  // For a bot that lies loose among the others, which of the folder's entries it may see. Empty if
  // the whole folder is its own.
  std::vector<std::string> parts;

  // By where the path really leads.
  [[nodiscard]] bool holds(const fs::path& path) const;
};

// Whether it ends in .jar, .py or .bot.
bool is_bot_by_name(const fs::path& path);

// Nothing unless the path is in one of the venue's folders of submissions.
std::optional<Submission> submission_at(const fs::path& path, const Venue& venue);

}  // namespace icebreaker
