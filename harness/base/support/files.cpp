#include "harness/base/support/files.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

fs::path& resource_folder() {
  std::error_code no_program;
  static fs::path folder = fs::read_symlink("/proc/self/exe", no_program).parent_path() / "share";
  return folder;
}

}  // namespace

NamedText read_file(const fs::path& path, std::size_t limit) {
  NamedText file{path.string(), {}};
  if (fs::is_directory(path)) throw InputError(file.name, " is a folder. Give a file.");
  std::ifstream in(path, std::ios::binary);
  if (!in)
    throw InputError("Cannot read ", file.name, ": ", std::strerror(errno), ". Check the path.");
  std::vector<char> chunk(1 << 16);
  while (in.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    file.text.append(chunk.data(), in.gcount());
    if (file.text.size() > limit) {
      throw InputError(file.name, " is over the limit of ", limit >> 20,
                       " MB. Is it the right file?");
    }
  }
  if (in.bad()) throw InputError("Cannot read ", file.name, ": ", std::strerror(errno), ".");
  return file;
}

std::string log_ending(const fs::path& path) {
  constexpr std::streamoff most_bytes = 1500;
  std::ifstream in(path, std::ios::ate);
  in.seekg(std::max<std::streamoff>(0, in.tellg() - most_bytes));
  return std::string(trimmed(std::string(std::istreambuf_iterator(in), {})));
}

void make_folder(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(path, error);
  if (error)
    throw InputError("Cannot make the folder ", path.string(), ": ", error.message(),
                     ". Choose another.");
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  std::ranges::sort(entries);
  return entries;
}

fs::path normal_path(const fs::path& path) {
  return (fs::absolute(path.empty() ? "." : path) / "").lexically_normal().parent_path();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  constexpr auto slash = fs::path::preferred_separator;
  const auto& inner = path.native();
  const auto& outer = folder.native();
  return !outer.empty() && inner.starts_with(outer) &&
         (inner.size() == outer.size() || outer.back() == slash || inner[outer.size()] == slash);
}

bool holds_runs(const fs::path& folder) {
  std::error_code unreadable;
  return folder.filename() == "runs" || fs::exists(folder / "journal.jsonl", unreadable);
}

bool is_python_environment(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "pyvenv.cfg", unreadable) ||
         fs::exists(folder / "conda-meta", unreadable);
}

bool is_in_python_packages(const fs::path& path) {
  const std::string text = path.generic_string();
  return text.find("/site-packages/") != std::string::npos ||
         text.find("/dist-packages/") != std::string::npos;
}

fs::path find_ignoring_case(const fs::path& folder, std::string_view name) {
  if (fs::exists(folder / name)) return folder / name;
  for (const fs::path& entry : list_folder(folder)) {
    if (same_ignoring_case(entry.filename().string(), name)) return entry;
  }
  return folder / name;
}

std::string safe_file_name(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string name(text.substr(0, longest));
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, '-');
  return name;
}

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./:=,+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

fs::path resource(std::string_view name) { return resource_folder() / name; }

void use_resources_in(const fs::path& folder) { resource_folder() = folder; }

}  // namespace icebreaker
