#include "harness/base/support/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <mutex>

#include "harness/base/support/descriptor.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

Descriptor open_to_write(const fs::path& path, int flags, const fs::path& shown_as) {
  const int opened = open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666);
  if (opened < 0) fail_to_write(shown_as, std::strerror(errno));
  return {opened, path};
}

// Unlike fs::canonical, this follows a link to a file that is not there yet.
fs::path behind_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  std::error_code no_link;
  for (int links = 0; fs::is_symlink(target, no_link); ++links) {
    if (links == most_links) fail_to_write(path, std::strerror(ELOOP));
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

// A folder has one draft, at which writers take turns. So what a killed writer left is used up by
// the next, and nobody can take a name between our looking and our renaming.
class Draft {
 public:
  explicit Draft(const fs::path& path)
      : shown_as_(path),
        target_(behind_links(path)),
        path_(target_.parent_path() / concat(".icebreaker-", getuid(), ".tmp")) {
    struct stat held {};
    struct stat named {};
    do {  // Whoever we waited for has renamed that file.
      file_ = open_to_write(path_, O_CREAT | O_NOFOLLOW, shown_as_);
      flock(file_.number(), LOCK_EX);
      fstat(file_.number(), &held);
    } while (stat(path_.c_str(), &named) != 0 || named.st_ino != held.st_ino);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (!finished_) unlink(path_.c_str());
  }

  void finish(std::string_view contents) {
    const int file = file_.number();
    if (struct stat old{}; stat(target_.c_str(), &old) == 0 && S_ISREG(old.st_mode))
      fchmod(file, old.st_mode | S_IWUSR);
    // A network file system may report a full disk only on closing.
    finished_ = ftruncate(file, 0) == 0 && file_.write_all(contents) && close(dup(file)) == 0 &&
                rename(path_.c_str(), target_.c_str()) == 0;
    if (!finished_) fail_to_write(shown_as_, std::strerror(errno));
  }

 private:
  static inline std::mutex one_at_a_time;  // Some cluster file systems have no locks.

  std::scoped_lock<std::mutex> turn_{one_at_a_time};
  fs::path shown_as_;
  fs::path target_;
  fs::path path_;
  Descriptor file_;
  bool finished_ = false;
};

}  // namespace

bool write_through_draft(const fs::path& path, std::string_view contents, IfTaken if_taken) {
  if (std::error_code unknown; if_taken == IfTaken::replace && fs::is_other(path, unknown)) {
    if (!open_to_write(path, 0, path).write_all(contents))
      fail_to_write(path, std::strerror(errno));
    return true;
  }
  Draft draft(path);
  if (if_taken == IfTaken::leave && fs::exists(path)) return false;
  draft.finish(contents);
  return true;
}

}  // namespace icebreaker
