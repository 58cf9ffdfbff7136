// A user's own bot, built as a .bot file: a shared library with one agent.
//
// In the agent table its name is its whole path, so that two builds of one bot can meet, and so
// that another process can load it by name.
#pragma once

#include <optional>

#include "harness/support/files.hpp"

namespace icebreaker {

bool is_bot_file(std::string_view name);

// Adds it to the agent table, once, and returns its name there. No other thread may be using the
// table. Throws InputError if it is missing, is no bot, or was built for another interface.
std::string load_bot(const fs::path& path);

// Nothing unless a source file has changed since it was built, which is known only in its build
// folder.
std::optional<std::string> stale_build_warning(const fs::path& bot);

// Throws InputError if one of our agents is called this.
void require_unused_name(std::string_view name);

}  // namespace icebreaker
