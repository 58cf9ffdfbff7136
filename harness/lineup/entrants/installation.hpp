// The user's own copy of FightingICE. We read it, and never write to it.
#pragma once

#include "harness/base/support/files.hpp"
#include "simulator/character.hpp"

namespace icebreaker {

class Installation {
 public:
  // Throws InputError unless FightingICE.jar is in this folder.
  explicit Installation(const fs::path& home);

  [[nodiscard]] const fs::path& home() const { return home_; }
  [[nodiscard]] std::vector<std::string> bot_names() const;
  [[nodiscard]] fs::path bot_jar(const std::string& name) const {
    return home_ / "data/ai" / (name + ".jar");
  }
  // Such as "4.50" or "6.x", from the classes in the game's jar.
  [[nodiscard]] std::string version() const;
  // If so, its server needs no display.
  [[nodiscard]] bool has_lightweight_mode() const;
  // Throws InputError unless jars can be seated on its engine, and it has these rules.
  void require_engine_for(RuleSet rules) const;

  // The game, its libraries and our host, for a JVM that runs in `folder`. It goes through links
  // made there, because a class path cannot hold a name with a colon.
  [[nodiscard]] std::string link_class_path(const fs::path& folder) const;

  // The pictures and sounds that its server needs, if any, for the characters in that folder.
  void link_media_into(const fs::path& folder) const;

 private:
  fs::path home_;
};

// Throws InputError unless the game in this folder can call a py4j bot, by these rules.
void require_py4j_game(const fs::path& home, RuleSet rules);

// Whether the main class of this bot's jar has getScreenData.
bool takes_the_screen(const fs::path& jar);

// From JAVA_HOME if it is set, else from PATH.
std::string java_program();

// Writes folder/NAME/, exactly as the official engine wants it.
void write_character(const fs::path& folder, const Character& character);

}  // namespace icebreaker
