// A user's own bot, built as a .bot file: a shared library with one agent.
//
// In the agent table its name is its whole path, so that two builds of one bot can meet, and so
// that another process can load it by name.
#pragma once

#include <functional>
#include <optional>

#include "harness/base/support/files.hpp"

namespace icebreaker {

bool is_bot_file(std::string_view name);

// Adds it to the agent table, once, and returns its name there. No other thread may be using the
// table. Throws InputError if it is missing, is no bot, or was built for another interface.
std::string load_bot(const fs::path& path);

// The file as it was when it was first asked for, so that a new build cannot enter a run that has
// begun. Any thread may call this.
const std::string& bot_file_contents(const std::string& name);
// For another process: adds the bot of that name to the table, from a copy of those contents.
void load_bot_from_copy(const std::string& name, const fs::path& copy);

// What the table and a profile need to know of a bot that is loaded here, as JSON.
std::string bot_description(const std::string& name);
// Loading a bot runs its code. From now on, load_bot() first asks this for a description of the
// file at a path, whose name in the table follows. A bot that gets one is not loaded, and can play
// only in another process.
using BotDescriber = std::function<std::optional<std::string>(const fs::path&, const std::string&)>;
void describe_bots_with(BotDescriber describer);

// Nothing unless a source file has changed since it was built, which is known only in its build
// folder.
std::optional<std::string> stale_build_warning(const fs::path& bot);

// Throws InputError if one of our agents is called this.
void require_unused_name(std::string_view name);

}  // namespace icebreaker
