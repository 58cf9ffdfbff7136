#pragma once

#include <string>
#include <string_view>

namespace icebreaker {

// Compresses text into a zlib stream. The Python module links no zlib, and brings Python's.
using Deflate = std::string (*)(std::string_view text);

std::string deflate_with_zlib(std::string_view text);

enum class Compression : bool { none, quick };
std::string gzip(std::string_view bytes, Compression compression);

}  // namespace icebreaker
