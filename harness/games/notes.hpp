// Agents' explanations of their decisions, kept in a .notes file beside a replay.
#pragma once

#include "agents/json_file.hpp"
#include "harness/referee/referee.hpp"
#include "harness/support/files.hpp"

namespace icebreaker {

inline fs::path notes_path(fs::path replay) { return replay.replace_extension(".notes"); }

std::string notes_bytes(const std::vector<Note>& notes);

// For viewer.js: [frame of the file, side, text] for each. Empty if the replay has none, or with a
// warning if they are damaged.
Json notes_beside(const fs::path& replay, const Notify& warn);

}  // namespace icebreaker
