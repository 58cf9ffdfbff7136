// The container for weights and checkpoints: one line of JSON, then bytes. The line gives their
// size and CRC-32, so a file that was cut short or altered is refused.
#pragma once

#include "agents/formats/json_file.hpp"

namespace icebreaker {

// CRC-32, which finds damage. It is too short to identify contents.
std::uint32_t checksum(std::string_view bytes);

// `header` begins with an envelope().
std::string sealed(Json header, std::string_view payload);

struct Unsealed {
  Json header;
  std::string_view payload;  // Part of the file.
};

// Throws InputError, naming the file.
Unsealed unseal(const NamedText& file, const FileFormat& format);

}  // namespace icebreaker
