// Where somebody's bot runs. Every bot writes only to a private view of its own folder. A
// submission also sees nothing but that folder and the system's programs, and has no network.
#pragma once

#include <set>

#include "harness/base/support/process.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "harness/game/sandbox/private_folder.hpp"
#include "harness/lineup/entrants/submission.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

// It is the machine's failure, and no bot's.
class CannotConfine : public InputError {
 public:
  using InputError::InputError;
};

struct SandboxSetup {
  std::vector<Share> shares;
  fs::path place;    // Where the bot finds them. A scratch folder, if this is empty.
  fs::path nearest;  // The folder below that which it works in.
  std::optional<Submission> submission;
  std::vector<fs::path> readable;  // The programs and libraries that a submission needs.
  fs::path run_folder;             // Hidden from a submission, wherever it lies.
  std::int64_t memory_bytes = 0;

  // Shares the submission's files, or else this folder, in their own place.
  void share_in_place(const fs::path& folder);
};

class Sandbox {
 public:
  // Throws CannotConfine for a submission, if this machine cannot confine it.
  explicit Sandbox(SandboxSetup setup);

  [[nodiscard]] const SandboxSetup& setup() const { return setup_; }
  [[nodiscard]] const PrivateFolder& folder() const { return folder_; }
  // A folder that we may write to at any time, and that the bot can only read.
  [[nodiscard]] fs::path given() const { return scratch_.path() / "given"; }
  // The bot's TMPDIR.
  [[nodiscard]] fs::path temporary_folder() const { return temporary() / "own"; }

  // Makes a launch of this program into one of its supervisor, inside the sandbox.
  [[nodiscard]] Launch around(Launch program) const;
  // Adds the variables that make a program list the files that it reads.
  void log_files_of(Launch& program) const;

  // The user's files that the bot has read or looked for, and the folders that it has listed.
  [[nodiscard]] std::set<fs::path> files_loaded() const;
  // To its folder and to temporary ones together. Throws nothing.
  [[nodiscard]] bool has_written_too_much() const;

 private:
  [[nodiscard]] fs::path temporary() const { return scratch_.path() / "tmp"; }
  [[nodiscard]] fs::path file_log() const { return scratch_.path() / "files"; }
  [[nodiscard]] std::vector<Mount> confined_mounts(const Submission& submission) const;
  [[nodiscard]] std::vector<Mount> trusted_mounts() const;
  [[nodiscard]] std::vector<std::string> bubblewrap_command(const fs::path& working_folder) const;

  SandboxSetup setup_;
  ScratchFolder scratch_;
  PrivateFolder folder_;
  std::vector<fs::path> readable_;
};

}  // namespace icebreaker
