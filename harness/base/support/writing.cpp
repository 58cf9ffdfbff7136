// The half of files.hpp that writes.
#include "harness/base/support/draft.hpp"
#include "harness/base/support/files.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

void fail_to_write(const fs::path& path, const std::string& reason) {
  throw InputError("Cannot write ", path.string(), ": ", reason,
                   ". Make room or choose another place, and run the same command again.");
}

void write_file(const fs::path& path, std::string_view contents) {
  make_folder(path.parent_path());
  write_through_draft(path, contents, IfTaken::replace);
}

bool write_unless_taken(const fs::path& path, std::string_view contents) {
  if (file_holds(path, contents)) return true;
  make_folder(path.parent_path());
  return write_through_draft(path, contents, IfTaken::leave) || file_holds(path, contents);
}

void write_keeping_old(const fs::path& path, std::string_view contents, const Notify& notify) {
  while (!write_unless_taken(path, contents)) set_aside(path, notify);
}

void set_aside(const fs::path& path, const Notify& notify) {
  fs::path kept = fs::path(path).replace_extension(".bak");
  for (int number = 2; fs::exists(kept); ++number) kept.replace_extension(concat(".b", number));
  fs::rename(path, kept);
  if (notify)
    notify(concat("Kept the earlier ", path.string(), " as ", kept.filename().string(), "."));
}

bool file_holds(const fs::path& path, std::string_view contents) {
  std::error_code missing;
  return fs::file_size(path, missing) == contents.size() &&
         read_file(path, contents.size()).text == contents;
}

void require_not_an_input(const fs::path& output, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    if (std::error_code missing; fs::equivalent(output, input, missing))
      throw InputError("This would write over ", input.string(),
                       ", which it reads. Choose another --out.");
  }
}

}  // namespace icebreaker
