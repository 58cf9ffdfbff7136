#pragma once

#include "harness/base/support/descriptor.hpp"
#include "harness/base/support/files.hpp"

namespace icebreaker {

// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  Descriptor lock_;  // On a file beside it, to show that its program is alive.
};

// Removes those in `parent` whose programs were killed.
void clear_abandoned_scratch_folders(const fs::path& parent);
// TMPDIR, or else /tmp. Empty if it does not exist.
fs::path scratch_parent();

}  // namespace icebreaker
