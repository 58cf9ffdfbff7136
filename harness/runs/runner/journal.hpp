// An append-only record of a run: a line with its manifest, then a line for each finished game.
// When entrants join late, another manifest follows. A line of files comes before the first game in
// which a bot loaded them.
#pragma once

#include <functional>

#include "harness/base/support/process.hpp"
#include "harness/runs/runner/game.hpp"
#include "harness/runs/runner/manifest.hpp"

namespace icebreaker {

// Opens a file of a run's folder for appending. Throws InputError while another run has it.
Descriptor open_alone(const fs::path& path);

// The latest of the journal in this run's folder. None if the folder is unnamed, or has none.
std::optional<Manifest> journalled_manifest(const fs::path& folder);

// Whether another build of Icebreaker has played any of its games.
bool has_games_of_another_build(const fs::path& folder);

class Journal {
 public:
  // Starts one in the folder, or reopens one and drops a last line that was cut short. Throws
  // InputError if it has other settings, or another run has it open. A manifest with latecomers may
  // add to the agents. If another build has played in it, our own agents and characters may have
  // changed.
  Journal(const fs::path& folder, Manifest manifest);

  // In the order in which they finished. Stops when `visit` returns false.
  void read(const std::function<bool(GameRecord)>& visit) const;
  void append(const GameRecord& record);

  // The files that each entrant has loaded, by as_utf8() of its name.
  [[nodiscard]] std::map<std::string, FileHashes> loaded() const;
  void append_loaded(const std::string& entrant, const FileHashes& files);

  // A sentence for each agent or character that an upgrade has changed.
  [[nodiscard]] const std::vector<std::string>& changed_by_upgrade() const { return changed_; }
  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  // When an earlier run of the command last added to it.
  [[nodiscard]] fs::file_time_type written_at() const { return written_at_; }
  [[nodiscard]] bool has_games() const;
  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  // Returns whether agents have joined.
  [[nodiscard]] bool require_manifest(Manifest stored);
  void excuse_upgrade(Manifest& stored);
  void append_line(const Json& json);

  fs::path path_;
  Manifest manifest_;
  std::vector<std::string> changed_;
  std::string unwritten_settings_;  // Those of latecomers, which go in with the first new game.
  fs::file_time_type written_at_;
  Descriptor file_;
  std::chrono::steady_clock::time_point synced_at_;
};

}  // namespace icebreaker
