// The user's own copy of FightingICE. We read it, and never write to it.
#pragma once

#include "harness/support/files.hpp"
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

  // Makes `folder` a place to run the game in, with links to the bots and a copy of their aiData.
  void mirror_into(const fs::path& folder) const;
  // For a mirror that seats one jar at a time. As add_jar_to_mirror(), but a jar from elsewhere has
  // an aiData of its own, since two submissions may have files of the same name.
  void hand_mirror_to(const fs::path& jar, const fs::path& mirror) const;
  // The pictures and sounds that its server needs, if any, for the characters in that folder.
  void link_media_into(const fs::path& folder) const;

 private:
  fs::path home_;
};

// Gives a mirror this jar under its class's name, in place of any other, and a copy of the aiData
// that lies beside it.
void add_jar_to_mirror(const fs::path& jar, const fs::path& mirror);

// From JAVA_HOME if it is set, else from PATH.
std::string java_program();

// Writes folder/NAME/, exactly as the official engine wants it.
void write_character(const fs::path& folder, const Character& character);

}  // namespace icebreaker
