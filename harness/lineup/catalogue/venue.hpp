#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace icebreaker {

// For each bot that lies loose in a folder of submissions, the helpers and data there that it uses.
using LooseFiles = std::map<std::string, std::vector<std::string>>;

enum class Background : std::uint8_t { picture, grey, black };

// What those who look or listen are given.
struct MediaSettings {
  std::string art;          // A folder with data/characters and data/graphics, if not the game's.
  std::string sounds;       // A sound design's folder, if not the game's.
  std::string generator;    // A Python sound generator as it was typed, in place of a design.
  int inverted_player = 0;  // 1 or 2, as the server's flag gives it, or 0 for neither.
  Background background = Background::picture;
};

// Where a run's games find what they need, and how they are refereed.
struct Venue {
  std::string ice;         // The official game's folder, if there is one.
  std::string characters;  // A folder of character folders, if not the official game's.
  std::string logs;
  bool strict = false;
  int patience_ms =
      10'000;  // After this long without an answer, a player in another process has hung.
  std::vector<std::string> character_folders;  // Single characters, which come before all others.
  std::string python;                          // What runs Python bots, if not the python3 on PATH.
  std::int64_t memory_bytes = 8'000'000'000;   // The most for a bot in a process of its own.
  bool real_time = false;  // Whether a late answer costs frames, as it does under `strict` too.
  bool undelayed = false;  // Whether 7.x's undelayed frame is given, as on the server.
  std::map<std::string, LooseFiles> submissions;  // The folders whose bots are confined.
  std::map<std::string, std::string> live_bots;  // The fingerprints of a caller's objects, by name.
  MediaSettings media;

  [[nodiscard]] std::filesystem::path run_folder() const {
    return logs.empty() ? "" : std::filesystem::weakly_canonical(logs).parent_path();
  }
};

}  // namespace icebreaker
