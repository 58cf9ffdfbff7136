// The step of writing a file that each system takes in its own way.
#pragma once

#include "harness/base/support/files.hpp"

namespace icebreaker {

enum class IfTaken : bool { leave, replace };

// Writes a draft beside the file, and renames it. Returns false if the file was there, and is left.
// The folder must exist. Throws InputError.
bool write_through_draft(const fs::path& path, std::string_view contents, IfTaken if_taken);

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& reason);

}  // namespace icebreaker
