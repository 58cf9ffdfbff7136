// Agents' explanations of their decisions, and the beliefs of those that play by sound. They are
// kept in a .notes file beside a replay.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/base/support/files.hpp"
#include "harness/game/referee/referee.hpp"

namespace icebreaker {

inline fs::path notes_path(fs::path replay) { return replay.replace_extension(".notes"); }

struct Notes {
  std::vector<Note> decisions;
  std::vector<Belief> beliefs;
};

std::string notes_bytes(const Notes& notes);

// For each fighter: its HP, its action, and its body's left, right, top and bottom.
std::vector<int> numbers_of(const Belief& belief);

// Empty if the replay has none, or with a warning if they are damaged.
Notes notes_beside(const fs::path& replay, const Notify& warn);

// A player chooses 15 frames late, so many of its choices come to nothing. A note that begins with
// an action's name is moved to the frame on which that action shows, and dropped if it never does.
std::vector<Note> notes_of_played_moves(std::vector<Note> notes, const Replay& replay);

}  // namespace icebreaker
