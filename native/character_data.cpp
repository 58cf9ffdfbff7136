#include "native/character_data.hpp"

#include "simulator/character_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::string name_in_folder(std::string_view character, std::string_view file) {
  return concat(character, "-", file);
}

NamedText character_file_in(const DataFiles& files, std::string_view character,
                            std::string_view file) {
  const auto found = find_file(files, name_in_folder(character, file));
  if (found == files.end())
    throw InputError("Its data folder lacks ", name_in_folder(character, file),
                     ", which is a copy of data/characters/", character, "/", file, ".");
  return {found->first, found->second};
}

}  // namespace

void add_sprite_file(DataFiles& files, const Character& character) {
  files[name_in_folder(character.name, settings_file_name)] = settings_text(character);
}

void add_motions_file(DataFiles& files, const Character& character) {
  files[name_in_folder(character.name, motions_file_name)] = motions_text(character);
}

GameData with_sprites_from(const DataFiles& files, GameData game, std::string& reports) {
  for (const Side side : both_sides) {
    Character& character = game.matchup.characters[side];
    try {
      const NamedText settings = character_file_in(files, character.name, settings_file_name);
      character.sprite = parse_character(character.name, settings,
                                         {"The server's motions", motions_text(character)})
                             .character.sprite;
    } catch (const InputError& error) {
      const std::string line =
          concat("guesses ", character.name, "'s sprite. ", error.what(), "\n");
      if (!reports.ends_with(line)) reports += line;
    }
  }
  return game;
}

Character character_in(const DataFiles& files, const std::string& name) {
  return parse_character(name, character_file_in(files, name, settings_file_name),
                         character_file_in(files, name, motions_file_name))
      .character;
}

}  // namespace icebreaker
