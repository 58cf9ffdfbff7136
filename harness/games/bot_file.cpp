#include "harness/games/bot_file.hpp"

#include <dlfcn.h>

#include <set>

#include "agents/agent_table.hpp"
#include "agents/sdk/icebreaker/bot.hpp"

namespace icebreaker {
namespace {

const AgentEntry& open_bot(const std::string& path) {
  // Never closed: its agents and their exceptions may live until we exit.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw InputError("Cannot load the bot ", dlerror(), ". Build it again on this machine.");
  const auto* stamp = static_cast<const detail::BotStamp*>(dlsym(library, "icebreaker_bot_stamp"));
  if (stamp == nullptr)
    throw InputError(path,
                     " holds no bot. End its source with ICEBREAKER_BOT, and build it again.");
  if (stamp->interface_version != detail::bot_stamp.interface_version) {
    throw InputError(path, " was built for version ", stamp->interface_version,
                     " of the bot interface, and Icebreaker " ICEBREAKER_VERSION " has version ",
                     detail::bot_stamp.interface_version, ". Build it again with this Icebreaker.");
  }
  if (stamp->sizes != detail::bot_stamp.sizes) {
    throw InputError(path,
                     " was built with other headers or another standard library than "
                     "Icebreaker " ICEBREAKER_VERSION
                     ". Build it again with this Icebreaker, and without _GLIBCXX_DEBUG.");
  }
  return *static_cast<const AgentEntry*>(dlsym(library, "icebreaker_bot_entry"));
}

}  // namespace

bool is_bot_file(std::string_view name) { return lower_case(name).ends_with(".bot"); }

std::string load_bot(const fs::path& path) {
  static std::set<std::string> names;  // The table only refers to them.
  if (!fs::is_regular_file(path))
    throw InputError(
        "There is no bot ", path.lexically_normal().string(),
        ". Build it: in its folder, run 'cmake -S . -B build && cmake --build build'.");
  std::string name = fs::canonical(path);
  if (names.contains(name)) return name;
  AgentEntry entry = open_bot(name);
  require_unused_name(entry.name);
  entry.name = *names.insert(name).first;
  add_agent(entry);
  return name;
}

void require_unused_name(std::string_view name) {
  for (const AgentEntry& entry : agent_table()) {
    if (same_ignoring_case(entry.name, name))
      throw InputError(in_quotes(name), " is the name of one of our agents. Choose another.");
  }
}

}  // namespace icebreaker
