// Preloaded into a bot, this lists the files that it reads, and those that it looks for in vain, in
// the file that ICEBREAKER_FILE_LOG names. It sits below Python and Java, since PyTorch and its
// like open a model in native code.
//
// Each entry is 'r' (read) or 'm' (missing), an absolute path, and a zero byte.
#include <dlfcn.h>
#include <linux/fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace {

// Read early, since a bot may clear its environment.
const char* log_path() {
  static const char* const path = std::getenv("ICEBREAKER_FILE_LOG");
  return path;
}

[[gnu::constructor]] void read_log_path() { log_path(); }

// A bot may open one file on every frame.
std::array<std::atomic<std::uint64_t>, 4096> recent;

bool is_recent(const char* entry) {
  std::uint64_t hash = 0;
  for (; *entry != '\0'; ++entry) hash = (hash ^ *entry) * 0x100000001b3U + (hash >> 32U);
  return recent[hash % recent.size()].exchange(hash) == hash;
}

// It makes bare system calls, so that it never comes back through the functions below.
void note(char mark, int folder, const char* path) {
  if (log_path() == nullptr || path == nullptr || *path == '\0') return;
  if (*path != '/' && folder != AT_FDCWD) return;
  const int saved_errno = errno;
  std::array<char, 2 * PATH_MAX + 2> entry;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  entry[0] = mark;
  std::size_t size = 1;
  if (*path != '/' && getcwd(&entry[1], PATH_MAX) != nullptr) {
    size += std::strlen(&entry[1]);
    entry[size++] = '/';
  }
  const std::size_t length = strnlen(path, PATH_MAX - 1);
  std::memcpy(&entry[size], path, length);
  size += length;
  entry[size++] = '\0';
  if (!is_recent(entry.data())) {
    const long log = syscall(SYS_openat, AT_FDCWD, log_path(), O_WRONLY | O_APPEND | O_CLOEXEC);
    syscall(SYS_write, log, entry.data(), size);
    syscall(SYS_close, log);
  }
  errno = saved_errno;
}

void note_opening(bool reads, bool opened, int folder, const char* path) {
  if (reads && (opened || errno == ENOENT)) note(opened ? 'r' : 'm', folder, path);
}

bool reads(int flags) { return (flags & O_ACCMODE) != O_WRONLY && (flags & O_TRUNC) == 0; }

template <class Function>
Function* original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int open_and_note(int folder, const char* path, int flags, va_list rest) {
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  static const auto open = original<int(int, const char*, int, ...)>("openat64");
  const int file = open(folder, path, flags, has_mode ? va_arg(rest, unsigned) : 0U);
  // A host empties the log once it has started, and what that held may then be noted again.
  if (file >= 0 && (flags & O_TRUNC) != 0 && log_path() != nullptr &&
      std::strcmp(path, log_path()) == 0) {
    for (std::atomic<std::uint64_t>& hash : recent) hash = 0;
  }
  note_opening(reads(flags), file >= 0, folder, path);
  return file;
}

int note_search(int result, int folder, const char* path) {
  if (result != 0 && errno == ENOENT) note('m', folder, path);
  return result;
}

}  // namespace

// The C library has each function under several names, by the age of the program that calls it.
// The assembler names keep these apart from its headers' declarations.
#define REPLACE(Result, name, ...)                                                   \
  [[gnu::visibility("default")]] Result replaced_##name(__VA_ARGS__) __asm__(#name); \
  Result replaced_##name(__VA_ARGS__)

#define REPLACE_OPEN(name, folder, ...)                        \
  REPLACE(int, name, __VA_ARGS__, int flags, ...) {            \
    va_list rest;                                              \
    va_start(rest, flags);                                     \
    const int file = open_and_note(folder, path, flags, rest); \
    va_end(rest);                                              \
    return file;                                               \
  }
REPLACE_OPEN(open, AT_FDCWD, const char* path)
REPLACE_OPEN(open64, AT_FDCWD, const char* path)
REPLACE_OPEN(openat, folder, int folder, const char* path)
REPLACE_OPEN(openat64, folder, int folder, const char* path)

#define REPLACE_CHECKED_OPEN(name) \
  REPLACE(int, name, const char* path, int flags) { return replaced_open(path, flags); }
REPLACE_CHECKED_OPEN(__open_2)
REPLACE_CHECKED_OPEN(__open64_2)

#define REPLACE_FOPEN(name)                                                    \
  REPLACE(void*, name, const char* path, const char* mode) {                   \
    static const auto open = original<void*(const char*, const char*)>(#name); \
    void* file = open(path, mode);                                             \
    note_opening(*mode == 'r', file != nullptr, AT_FDCWD, path);               \
    return file;                                                               \
  }
REPLACE_FOPEN(fopen)
REPLACE_FOPEN(fopen64)

#define REPLACE_SEARCH(name, Second)                                      \
  REPLACE(int, name, const char* path, Second second) {                   \
    static const auto search = original<int(const char*, Second)>(#name); \
    return note_search(search(path, second), AT_FDCWD, path);             \
  }
REPLACE_SEARCH(access, int)
REPLACE_SEARCH(stat, void*)
REPLACE_SEARCH(stat64, void*)

#define REPLACE_OLD_STAT(name)                                                \
  REPLACE(int, name, int version, const char* path, void* status) {           \
    static const auto search = original<int(int, const char*, void*)>(#name); \
    return note_search(search(version, path, status), AT_FDCWD, path);        \
  }
REPLACE_OLD_STAT(__xstat)
REPLACE_OLD_STAT(__xstat64)
