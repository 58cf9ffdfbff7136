#include "harness/support/archive.hpp"

#include <zip.h>

#include <memory>

#include "simulator/error.hpp"

namespace icebreaker {

void add_files(Archive& archive, const fs::path& from, const fs::path& as) {
  constexpr std::size_t largest_file = 50 << 20;
  if (!fs::is_directory(from)) {
    archive[as.generic_string()] = read_file(from, largest_file).text;
    return;
  }
  for (const fs::path& entry : list_folder(from)) {
    if (entry.filename() != "__pycache__") add_files(archive, entry, as / entry.filename());
  }
}

void write_zip(const fs::path& path, const Archive& archive) {
  constexpr zip_uint16_t first_of_january_1980 = 0x21;
  make_folder(path.parent_path());
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (!zip) throw InputError("Cannot write ", path.string(), ". Choose another place.");
  const auto fail = [&] {
    throw InputError("Cannot write ", path.string(), ": ", zip_strerror(zip.get()), ".");
  };
  for (const auto& [name, contents] : archive) {
    zip_source_t* source = zip_source_buffer(zip.get(), contents.data(), contents.size(), 0);
    const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) {
      zip_source_free(source);
      fail();
    }
    zip_file_set_dostime(zip.get(), index, 0, first_of_january_1980, 0);
    const zip_uint32_t mode = contents.starts_with("#!") ? 0100755 : 0100644;
    zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, mode << 16);
  }
  if (zip_close(zip.get()) != 0) fail();
  static_cast<void>(zip.release());  // NOLINT(bugprone-unused-return-value): zip_close freed it.
}

}  // namespace icebreaker
