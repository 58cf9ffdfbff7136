// What identifies contents, in manifests and in the names of files.
#pragma once

#include <filesystem>
#include <string>

namespace icebreaker {

// XXH3's 128 bits, in hexadecimal.
std::string hash_of(std::string_view bytes);
// The same of a file of any size.
std::string hash_of_file(const std::filesystem::path& path);

}  // namespace icebreaker
