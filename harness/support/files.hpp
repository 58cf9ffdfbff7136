// Reading and writing whole files.
#pragma once

#include <filesystem>
#include <vector>

#include "simulator/named_text.hpp"

namespace icebreaker {

namespace fs = std::filesystem;

// Throws InputError if it is missing, unreadable or larger than `limit` bytes.
NamedText read_file(const fs::path& path, std::size_t limit = max_text_bytes);

// The last few lines of a log, for an error message.
std::string log_ending(const fs::path& path);

// Makes the folder, and replaces the file atomically.
void write_file(const fs::path& path, std::string_view contents);

void make_folder(const fs::path& path);

// A folder's entries in order of name. None if it does not exist.
std::vector<fs::path> list_folder(const fs::path& folder);

// The entry whose name equals this one but for letter case, or else the path as given.
fs::path find_ignoring_case(const fs::path& folder, std::string_view name);

// Letters, digits, '-' and '_' alone, and at most 40 of them.
std::string safe_file_name(std::string_view text);

// What the build put beside the program: characters, profiles, Java classes, libraries and pages.
fs::path resource(std::string_view name);
// For a library, which has no program of ours to be beside. Call it before any thread starts.
void use_resources_in(const fs::path& folder);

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
};

}  // namespace icebreaker
