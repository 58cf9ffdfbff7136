#include <unistd.h>

#include <atomic>
#include <cstring>
#include <fstream>

#include "harness/base/support/draft.hpp"
#include "simulator/text/text.hpp"

// Last, and in a unit of its own, since its macros take names that we use.
#include <windows.h>

namespace icebreaker {

bool write_through_draft(const fs::path& path, std::string_view contents, IfTaken if_taken) {
  // An open file cannot be renamed here, so writers cannot take turns at one draft.
  static std::atomic<int> drafts;
  const fs::path draft =
      path.parent_path() / concat(".icebreaker-", getpid(), "-", ++drafts, ".tmp");
  std::ofstream out(draft, std::ios::binary);
  out.write(contents.data(), std::ssize(contents));
  out.close();
  if (!out) {
    const std::string reason = std::strerror(errno);
    DeleteFileW(draft.c_str());
    fail_to_write(path, reason);
  }
  // A virus scanner, or another writer, may hold either file for a moment.
  constexpr int most_tries = 50;
  constexpr DWORD pause_ms = 10;
  const DWORD flags = if_taken == IfTaken::replace ? MOVEFILE_REPLACE_EXISTING : 0;
  DWORD error = 0;
  for (int tries = 0; tries < most_tries; ++tries) {
    if (MoveFileExW(draft.c_str(), path.c_str(), flags) != 0) return true;
    error = GetLastError();
    if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) break;
    Sleep(pause_ms);
  }
  DeleteFileW(draft.c_str());
  if (if_taken == IfTaken::leave && error == ERROR_ALREADY_EXISTS) return false;
  fail_to_write(path, std::system_category().message(static_cast<int>(error)));
}

}  // namespace icebreaker
