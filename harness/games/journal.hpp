// An append-only record of a run: a line of settings, then a line for each finished game. When
// entrants join late, another line of settings follows.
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

class Journal {
 public:
  // Starts one, or reopens one and drops a last line that was cut short. Throws InputError if it
  // has other settings, or another run has it open. Settings with "joined" may add to the "agents".
  Journal(fs::path path, const Json& settings);

  // In the order in which they finished. Stops when `visit` returns false.
  void read(const std::function<bool(GameRecord)>& visit) const;
  void append(const GameRecord& record);

  [[nodiscard]] bool has_games() const;
  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  // Returns whether agents have joined.
  [[nodiscard]] bool require_settings(const std::string& line, const Json& settings) const;
  void append_line(const Json& json);

  fs::path path_;
  GameSpec terms_;
  Descriptor file_;
  std::chrono::steady_clock::time_point synced_at_;
};

}  // namespace icebreaker
