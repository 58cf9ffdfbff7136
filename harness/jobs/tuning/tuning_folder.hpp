// One profile's folder in a tuning run. The run replaces the very profile that it starts from, so
// this keeps what it needs to resume, and to tell its own change from the user's.
#pragma once

#include "harness/lineup/catalogue/profiles.hpp"

namespace icebreaker {

// Whatever the spelling of their values, and wherever their files lie.
bool are_alike(const AgentSpec& first, const AgentSpec& second);

class TuningFolder {
 public:
  // `target` is the profile that a confirmed winner replaces. It need not exist.
  TuningFolder(fs::path path, fs::path target, bool speedrunning, Notify notify)
      : path_(std::move(path)),
        target_(std::move(target)),
        speedrunning_(speedrunning),
        notify_(std::move(notify)) {}

  // Returns the profile that the run starts from. A run that has played or trained keeps its own,
  // and throws InputError if `asked` has changed by anything but its winner.
  [[nodiscard]] AgentSpec start(const AgentSpec& asked, bool has_begun) const;
  // The profile that it has started from, if it has.
  [[nodiscard]] std::optional<AgentSpec> kept_start() const;

  void keep_winner(const Profile& winner) const;
  [[nodiscard]] fs::path winner_file() const { return path_ / "winner.json"; }

  // Whether the target is still as the run found it.
  [[nodiscard]] bool may_replace_target() const;
  [[nodiscard]] bool target_is_winner() const;
  // False if there is none.
  [[nodiscard]] bool target_differs_from(const AgentSpec& agent) const;

 private:
  [[nodiscard]] AgentSpec agent_in(const fs::path& profile) const;
  [[nodiscard]] fs::path start_file() const { return path_ / "start/start.json"; }
  // A copy of the target as the run found it, or empty if there was none.
  [[nodiscard]] fs::path replaced_file() const { return path_ / "start/replaced.txt"; }
  [[nodiscard]] std::string target_text() const;

  fs::path path_;
  fs::path target_;
  bool speedrunning_;
  Notify notify_;
};

}  // namespace icebreaker
