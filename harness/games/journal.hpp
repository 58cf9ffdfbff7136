// An append-only record of a run: a line of settings, then a line for each finished game. When
// entrants join late, another line of settings follows. A line of files comes before the first game
// in which a bot loaded them.
#pragma once

#include <functional>

#include "agents/json_file.hpp"
#include "harness/games/game.hpp"
#include "harness/support/process.hpp"

namespace icebreaker {

// Opens a file of a run's folder for appending. Throws InputError while another run has it.
Descriptor open_alone(const fs::path& path);

// Throws InputError, naming each difference, unless the stored header has these settings.
void require_same_settings(const Json& header, const Json& settings, const fs::path& folder);

// The latest of the journal at this path. None if there is none to be read.
Json journalled_settings(const fs::path& path);

// Whether another build of Icebreaker has played any of its games.
bool has_games_of_another_build(const fs::path& path);

// As a journal has it, and so as it can be compared with what a journal has.
inline std::string as_journalled(const std::string& text) { return Json::parse(json_text(text)); }

class Journal {
 public:
  // Starts one, or reopens one and drops a last line that was cut short. Throws InputError if it
  // has other settings, or another run has it open. Settings with "joined" may add to the "agents".
  // If another build has played in it, our own agents and characters may have changed.
  Journal(fs::path path, const Json& settings);

  // In the order in which they finished. Stops when `visit` returns false.
  void read(const std::function<bool(GameRecord)>& visit) const;
  void append(const GameRecord& record);

  // The files that each entrant has loaded, by as_journalled() of its name.
  [[nodiscard]] std::map<std::string, FileHashes> loaded() const;
  void append_loaded(const std::string& entrant, const FileHashes& files);

  // A sentence for each agent or character that an upgrade has changed.
  [[nodiscard]] const std::vector<std::string>& changed_by_upgrade() const { return changed_; }
  // Empty if the settings do not have this character.
  [[nodiscard]] std::string data_of(const std::string& character) const {
    return string_in(settings_, "data of " + character);
  }
  // When an earlier run of the command last added to it.
  [[nodiscard]] fs::file_time_type written_at() const { return written_at_; }
  [[nodiscard]] bool has_games() const;
  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  // Returns whether agents have joined.
  [[nodiscard]] bool require_settings(const std::string& line, const Json& settings);
  void excuse_upgrade(Json& stored, const Json& settings);
  void append_line(const Json& json);

  fs::path path_;
  Json settings_;
  GameSpec terms_;
  std::vector<std::string> changed_;
  std::string unwritten_settings_;  // Those of latecomers, which go in with the first new game.
  fs::file_time_type written_at_;
  Descriptor file_;
  std::chrono::steady_clock::time_point synced_at_;
};

}  // namespace icebreaker
