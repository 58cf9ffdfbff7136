#include "agents/formats/sealed_file.hpp"

#include <boost/crc.hpp>

#include "simulator/error.hpp"

namespace icebreaker {

std::uint32_t checksum(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::string sealed(Json header, std::string_view payload) {
  header["bytes"] = payload.size();
  header["crc32"] = checksum(payload);
  return concat(json_text(header), "\n", payload);
}

Unsealed unseal(const NamedText& file, const FileFormat& format) {
  reject_lfs_pointer(file);
  const std::string_view bytes = file.text;
  const std::size_t line_end = bytes.find('\n');
  const std::string_view line = bytes.substr(0, line_end);
  if (line.substr(0, 100).find("icebreaker-") == std::string_view::npos) {
    throw InputError(file.name, " is not an ", format.name, " file",
                     bytes.empty()             ? ": it is empty."
                     : bytes.starts_with("PK") ? ": it is a zip, as PyTorch saves. Convert it with "
                                                 "icebreaker.export_mlp."
                                               : ". Check the path.");
  }
  if (line_end == std::string_view::npos)
    throw InputError(file.name, " is cut short in its first line. Copy it again.");
  Unsealed contents{parse_json_file({file.name, std::string(line)}, format),
                    bytes.substr(line_end + 1)};
  const Json& size = contents.header["bytes"];
  if (size.is_number_unsigned() && contents.payload.size() < size.get<std::uint64_t>()) {
    throw InputError(file.name, " is cut short: it has ", contents.payload.size(), " of its ",
                     json_text(size), " bytes of data. Copy it again.");
  }
  if (size != contents.payload.size() || contents.header["crc32"] != checksum(contents.payload)) {
    throw InputError(file.name,
                     " does not match its checksum. Copy it again, as a binary file: an editor or "
                     "a change of line endings damages it.");
  }
  return contents;
}

}  // namespace icebreaker
