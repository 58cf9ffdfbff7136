// A bot's own view of its files. It may change them, and the originals stay as they are.
#pragma once

#include <map>
#include <optional>

#include "harness/base/support/files.hpp"

namespace icebreaker {

// A file or a folder of the user's, and its name in the view. With no name, it is the whole view.
struct Share {
  fs::path source;
  fs::path name;
};

// What bubblewrap is to put at one place.
struct Mount {
  fs::path target;
  std::vector<std::string> arguments;  // Those before the target.
};

// A shared folder is an overlay, so nothing is copied until it is written. Where that cannot be
// mounted, the nearest small files are copied, and the others are links that cannot be written to.
class PrivateFolder {
 public:
  // Its changes go into `store`. It appears at `place`, which must be store/view unless it is to be
  // mounted. `nearest` is the folder in the view whose files have the first claim to be copied.
  PrivateFolder(fs::path store, fs::path place, std::vector<Share> shares,
                const fs::path& nearest = {});

  [[nodiscard]] const fs::path& place() const { return place_; }
  // For our own files in the view, which we may put there only before the bot starts.
  [[nodiscard]] fs::path top() const { return store_ / "view"; }
  [[nodiscard]] const std::vector<Mount>& mounts() const { return mounts_; }

  // The user's file that the bot knows by this path. Nothing if it is not in the view.
  [[nodiscard]] std::optional<fs::path> source_of(const fs::path& seen) const;
  // The other way round. A path that is not shared stays as it is.
  [[nodiscard]] fs::path seen_as(const fs::path& source) const;

  struct Written {
    std::map<fs::path, fs::path> files;  // From the name in the view to where it is stored.
    std::int64_t bytes = 0;
    std::int64_t entries = 0;  // The count stops soon after a bot's limit.
  };
  [[nodiscard]] Written written() const;

 private:
  void copy_nearest(const Share& share, const fs::path& original, const fs::path& nearest);
  void copy_or_link(const fs::path& source, const fs::path& original, const fs::path& copy);

  fs::path store_;
  fs::path place_;
  std::vector<Share> shares_;
  std::vector<Mount> mounts_;
  std::vector<Share> layers_;  // Where changes are stored.
  std::map<fs::path, fs::file_time_type> copies_;
  std::int64_t copied_bytes_ = 0;
  int copied_entries_ = 0;
};

}  // namespace icebreaker
