// The official character format: gSetting.txt and Motion.csv.
#pragma once

#include "simulator/character.hpp"
#include "simulator/text/table_file.hpp"

namespace icebreaker {

inline constexpr std::string_view settings_file_name = "gSetting.txt";
inline constexpr std::string_view motions_file_name = "Motion.csv";

struct ParsedCharacter {
  Character character;
  std::array<std::string, action_count>
      images;                         // Each action's folder of pictures, if it names one.
  std::vector<std::string> notes;     // What was accepted, but the user should know.
  std::vector<std::string> mistakes;  // Each with its file, line and column.
};

// As parse_character(), but it goes on after a mistake and throws nothing.
ParsedCharacter inspect_character(std::string name, const NamedText& settings,
                                  const NamedText& motions);

// Reads rows and columns by name. Throws InputError with the file, line and column of a mistake.
ParsedCharacter parse_character(std::string name, const NamedText& settings,
                                const NamedText& motions);

// Exactly as the official engine wants them.
std::string settings_text(const Character& character);
std::string motions_text(const Character& character);

}  // namespace icebreaker
