// Reading and writing whole files.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/base/support/notify.hpp"
#include "simulator/text/named_text.hpp"

namespace icebreaker {

namespace fs = std::filesystem;

// Throws InputError if it is missing, unreadable or larger than `limit` bytes.
NamedText read_file(const fs::path& path, std::size_t limit = max_text_bytes);

// The last few lines of a log, for an error message.
std::string log_ending(const fs::path& path);

// Makes the folder, and replaces the file atomically. A symbolic link is followed, and a device or
// a pipe is written to as it is.
void write_file(const fs::path& path, std::string_view contents);
// The same, but it returns false and writes nothing if the file is there with other contents.
[[nodiscard]] bool write_unless_taken(const fs::path& path, std::string_view contents);
// The same, but a file with other contents is first set aside.
void write_keeping_old(const fs::path& path, std::string_view contents, const Notify& notify);

// Renames a file to a free name that ends in .bak, .b2 and so on, and says so.
void set_aside(const fs::path& path, const Notify& notify);

[[nodiscard]] bool file_holds(const fs::path& path, std::string_view contents);

// Throws InputError if `output` is one of these files, by any name.
void require_not_an_input(const fs::path& output, const std::vector<fs::path>& inputs);

void make_folder(const fs::path& path);

// A folder's entries in order of name. None if it does not exist.
std::vector<fs::path> list_folder(const fs::path& folder);

// Such as the ._NAME files that macOS leaves beside others.
inline bool is_hidden(const fs::path& path) { return path.filename().native().starts_with('.'); }

// Absolute, with no "." or ".." and no last slash. Links are not followed.
fs::path normal_path(const fs::path& path);
// Both paths are normal. A folder is inside itself.
bool is_inside(const fs::path& path, const fs::path& folder);

// Whether it is a run's folder, or the folder that those are made in.
bool holds_runs(const fs::path& folder);
// A virtual environment, or one of conda's.
bool is_python_environment(const fs::path& folder);
// Whether it lies where pip or Debian installs them.
bool is_in_python_packages(const fs::path& path);

// The entry whose name equals this one but for letter case, or else the path as given.
fs::path find_ignoring_case(const fs::path& folder, std::string_view name);

// Letters, digits, '-' and '_' alone, and at most 40 of them.
std::string safe_file_name(std::string_view text);

// Quoted, if a shell would otherwise change it.
std::string shell_word(std::string_view word);

// What the build put beside the program: characters, profiles, Java classes, libraries and pages.
fs::path resource(std::string_view name);
// For a library, which has no program of ours to be beside. Call it before any thread starts.
void use_resources_in(const fs::path& folder);

}  // namespace icebreaker
