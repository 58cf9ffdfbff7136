#include "harness/base/archive/archive.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <array>
#include <cstring>
#include <limits>
#include <memory>

#include "agents/formats/sealed_file.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t largest_entry = 50 << 20;

using ZipReader = std::unique_ptr<void, decltype(&unzClose)>;

ZipReader open_zip(const fs::path& path) {
  std::error_code missing;
  return {fs::is_regular_file(path, missing) ? unzOpen64(path.c_str()) : nullptr, unzClose};
}

// Calls visit(name, facts) at each entry until it returns true, and returns whether it did.
// unzLocateFile would miss a name of over 255 bytes.
bool visit_entries(const ZipReader& zip, auto visit) {
  std::vector<char> name(std::numeric_limits<std::uint16_t>::max());
  for (int status = unzGoToFirstFile(zip.get()); status == UNZ_OK;
       status = unzGoToNextFile(zip.get())) {
    unz_file_info64 facts;
    if (unzGetCurrentFileInfo64(zip.get(), &facts, name.data(), name.size(), nullptr, 0, nullptr,
                                0) != UNZ_OK)
      break;
    if (visit(std::string_view(name.data(), facts.size_filename), facts)) return true;
  }
  return false;
}

bool add_entry(zipFile zip, const std::string& name, const std::string& contents) {
  constexpr uLong first_of_january_1980 = 0x21 << 16;
  constexpr uLong made_on_unix = (3 << 8) | 20;
  constexpr uLong name_is_utf8 = 1 << 11;
  const uLong mode = contents.starts_with("#!") ? 0100755 : 0100644;
  const zip_fileinfo facts{.dosDate = first_of_january_1980, .external_fa = mode << 16};
  return zipOpenNewFileInZip4(zip, name.c_str(), &facts, nullptr, 0, nullptr, 0, nullptr,
                              Z_DEFLATED, Z_BEST_COMPRESSION, 0, -MAX_WBITS, MAX_MEM_LEVEL,
                              Z_DEFAULT_STRATEGY, nullptr, 0, made_on_unix,
                              name_is_utf8) == ZIP_OK &&
         zipWriteInFileInZip(zip, contents.data(), static_cast<unsigned>(contents.size())) ==
             ZIP_OK &&
         zipCloseFileInZip(zip) == ZIP_OK;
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
  const ScratchFolder scratch;
  const fs::path draft = scratch.path() / "zip";
  std::string listing;
  for (const auto& [name, contents] : archive) listing += seal_line(name, checksum(contents));
  const std::string seal = seal_of(listing);
  zipFile zip = zipOpen64(draft.c_str(), APPEND_STATUS_CREATE);
  bool written = zip != nullptr;
  for (const auto& [name, contents] : archive) written = written && add_entry(zip, name, contents);
  if (zipClose(zip, seal.c_str()) != ZIP_OK || !written) {
    throw InputError("Cannot make ", path.string(), ": ", std::strerror(errno),
                     ". Set TMPDIR to a folder with room.");
  }
  throw_if_interrupted();
  write_file(path, read_file(draft, fs::file_size(draft)).text);
}

bool is_untouched_zip(const fs::path& path) {
  const ZipReader zip = open_zip(path);
  if (!zip) return false;
  std::string listing;
  visit_entries(zip, [&](std::string_view name, const unz_file_info64& facts) {
    listing += seal_line(name, static_cast<std::uint32_t>(facts.crc));
    return false;
  });
  std::array<char, 16> seal{};  // Longer than ours, so that a longer comment differs.
  return unzGetGlobalComment(zip.get(), seal.data(), seal.size() - 1) > 0 &&
         seal.data() == seal_of(listing);
}

std::optional<std::string> zip_entry(const fs::path& path, const std::string& name) {
  const ZipReader zip = open_zip(path);
  std::uint64_t size = 0;
  const auto is_wanted = [&](std::string_view found, const unz_file_info64& facts) {
    size = facts.uncompressed_size;
    return found == name;
  };
  if (!zip || !visit_entries(zip, is_wanted) || size > largest_entry ||
      unzOpenCurrentFile(zip.get()) != UNZ_OK)
    return std::nullopt;
  std::string contents(size, '\0');
  const int got = unzReadCurrentFile(zip.get(), contents.data(), static_cast<unsigned>(size));
  // Closing checks the CRC.
  if (unzCloseCurrentFile(zip.get()) != UNZ_OK || got != std::ssize(contents)) return std::nullopt;
  return contents;
}

}  // namespace icebreaker
