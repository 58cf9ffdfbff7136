// What Linux and Windows do differently. On Windows, a file NAME_windows.cpp takes the place of
// NAME.cpp. Only the Python package is built there, and it starts no process.
#pragma once

#include <filesystem>
#include <string_view>

namespace icebreaker {

// On Windows it throws InputError, which says that this thing, such as "A jar", needs Linux or WSL.
void require_linux(std::string_view thing);
// The same, for code that is built only on Windows.
[[noreturn]] void refuse_on_windows(std::string_view thing);

// Loads a shared library for good. Throws InputError.
void* load_bot_library(const std::filesystem::path& file);
// The same for libsndfile.
void* load_sndfile();
// Null if it has none of that name.
const void* symbol_in(void* library, const char* name);

}  // namespace icebreaker
