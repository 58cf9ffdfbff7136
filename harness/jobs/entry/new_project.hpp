#pragma once

#include "harness/base/support/files.hpp"

namespace icebreaker {

// Writes a small bot with its test and CMake file. Throws InputError unless the name is free and
// the folder is new or empty.
void write_new_project(const std::string& name, const fs::path& folder);

}  // namespace icebreaker
