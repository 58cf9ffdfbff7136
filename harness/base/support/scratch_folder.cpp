#include "harness/base/support/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view scratch_prefix = "icebreaker-";
constexpr std::string_view lock_suffix = ".scratch-lock";

// An overlay leaves a folder that nobody may enter, and so may a bot.
void open_up(const fs::path& folder) {
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry(folder, ignored), end; entry != end;
       entry.increment(ignored)) {
    if (entry->symlink_status(ignored).type() == fs::file_type::directory)
      fs::permissions(*entry, fs::perms::owner_all, ignored);
  }
}

void remove_scratch(const fs::path& folder) {
  std::error_code ignored;
  open_up(folder);
  fs::remove_all(folder, ignored);
  fs::remove(fs::path(folder) += lock_suffix, ignored);
}

}  // namespace

fs::path scratch_parent() {
  std::error_code missing;
  return fs::canonical(fs::temp_directory_path(missing), missing);
}

ScratchFolder::ScratchFolder() {
  const fs::path parent = scratch_parent();
  std::string name = parent / concat(scratch_prefix, "XXXXXX", lock_suffix);
  const int lock =
      parent.empty() ? -1 : mkostemps(name.data(), static_cast<int>(lock_suffix.size()), O_CLOEXEC);
  path_ = fs::path(name).replace_extension();
  if (lock >= 0) {
    lock_ = Descriptor(lock, name);
    flock(lock, LOCK_EX);
  }
  if (lock < 0 || mkdir(path_.c_str(), 0700) != 0) {
    const std::string reason = std::strerror(errno);
    unlink(name.c_str());
    throw InputError("Cannot make a temporary folder: ", reason,
                     ". Set TMPDIR to a folder with room.");
  }
}

ScratchFolder::~ScratchFolder() { remove_scratch(path_); }

void clear_abandoned_scratch_folders(const fs::path& parent) {
  std::error_code unreadable;
  for (const fs::path& path : fs::directory_iterator(parent, unreadable)) {
    if (path.extension() != lock_suffix || !path.filename().native().starts_with(scratch_prefix))
      continue;
    const int opened = open(path.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (opened < 0) continue;
    const Descriptor lock(opened, path);
    struct stat status {};
    if (fstat(opened, &status) == 0 && status.st_uid == getuid() &&
        flock(opened, LOCK_EX | LOCK_NB) == 0)
      remove_scratch(fs::path(path).replace_extension());
  }
}

}  // namespace icebreaker
