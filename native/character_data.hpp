// Characters' files in a bot's own folder, such as ZEN-gSetting.txt. A blind player is never shown
// the sprites, and one on a socket is not given the motions either.
#pragma once

#include "agents/agent.hpp"
#include "native/data_files.hpp"

namespace icebreaker {

void add_sprite_file(DataFiles& files, const Character& character);
void add_motions_file(DataFiles& files, const Character& character);

// A sprite whose file is missing or damaged stays blank, and adds a line to `reports`.
GameData with_sprites_from(const DataFiles& files, GameData game, std::string& reports);
// Throws InputError if one of its two files is missing or damaged.
Character character_in(const DataFiles& files, const std::string& name);

}  // namespace icebreaker
