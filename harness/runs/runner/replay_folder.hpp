// A folder of replays, which several runs may share. Nothing in it is ever written over.
#pragma once

#include "harness/lineup/catalogue/catalogue.hpp"
#include "harness/runs/runner/game.hpp"

namespace icebreaker {

// Gives the record the bytes of its replay, and of its notes.
void attach_replay(GameRecord& record, const Replay& replay);

// Takes the replay and the notes out of the record. If another game has the name, this one's ends
// in its digest. Returns the file, if there was a replay.
std::optional<fs::path> keep_replay(const fs::path& folder, const GameOrder& order,
                                    GameRecord& record);

// Nothing if it is missing, or damaged.
std::optional<fs::path> find_replay(const fs::path& folder, const GameOrder& order,
                                    const GameRecord& record);

// The command that opens this replay in the viewer, with the character data that it needs. `folder`
// is the one that keep_characters() was given.
std::string view_command(const fs::path& file, const GameSpec& game, const fs::path& folder,
                         const Venue& venue);

// If the game is rebalanced, writes characters/NAME/, without which its replay could not be
// verified or viewed. Throws InputError if that holds other data.
void keep_characters(const fs::path& folder, const GameSpec& game, Catalogue& catalogue);

}  // namespace icebreaker
