#include "harness/base/archive/archive.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <memory>

#include "agents/formats/sealed_file.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t largest_entry = 50 << 20;

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Zip open_zip(const fs::path& path) {
  return {zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard};
}

// A zip's comment is the checksum of one such line for each entry.
std::string seal_line(std::string_view name, std::uint32_t crc) {
  return concat(name, " ", crc, "\n");
}

std::string seal_of(std::string_view listing) { return fmt::format("{:08x}", checksum(listing)); }

}  // namespace

void add_files(Archive& archive, const fs::path& from, const fs::path& as) {
  throw_if_interrupted();
  if (!fs::is_directory(from)) {
    archive[as.generic_string()] = read_file(from, largest_entry).text;
    return;
  }
  for (const fs::path& entry : list_folder(from)) {
    if (entry.filename() != "__pycache__") add_files(archive, entry, as / entry.filename());
  }
}

void write_zip(const fs::path& path, const Archive& archive) {
  constexpr zip_uint16_t first_of_january_1980 = 0x21;
  const ScratchFolder scratch;
  const fs::path draft = scratch.path() / "zip";
  Zip zip(zip_open(draft.c_str(), ZIP_CREATE, nullptr), zip_discard);
  const auto fail = [&] {
    throw InputError("Cannot make ", path.string(), ": ", zip ? zip_strerror(zip.get()) : "no file",
                     ". Set TMPDIR to a folder with room.");
  };
  if (!zip) fail();
  std::string listing;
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
    listing += seal_line(name, checksum(contents));
  }
  const std::string seal = seal_of(listing);
  zip_set_archive_comment(zip.get(), seal.data(), static_cast<zip_uint16_t>(seal.size()));
  if (zip_close(zip.get()) != 0) fail();
  static_cast<void>(zip.release());  // NOLINT(bugprone-unused-return-value): zip_close freed it.
  throw_if_interrupted();
  write_file(path, read_file(draft, fs::file_size(draft)).text);
}

bool is_untouched_zip(const fs::path& path) {
  const Zip zip = open_zip(path);
  if (!zip) return false;
  std::string listing;
  zip_stat_t entry;
  for (zip_uint64_t index = 0; zip_stat_index(zip.get(), index, ZIP_FL_ENC_RAW, &entry) == 0;
       ++index)
    listing += seal_line(entry.name, entry.crc);
  const char* seal = zip_get_archive_comment(zip.get(), nullptr, 0);
  return seal != nullptr && seal == seal_of(listing);
}

std::optional<std::string> zip_entry(const fs::path& path, const std::string& name) {
  const Zip zip = open_zip(path);
  zip_stat_t entry;
  if (!zip || zip_stat(zip.get(), name.c_str(), 0, &entry) != 0 || entry.size > largest_entry)
    return std::nullopt;
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip.get(), entry.index, 0), zip_fclose);
  std::string contents(entry.size, '\0');
  if (!file || zip_fread(file.get(), contents.data(), contents.size()) != std::ssize(contents))
    return std::nullopt;
  return contents;
}

}  // namespace icebreaker
