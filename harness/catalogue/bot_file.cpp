#include "harness/catalogue/bot_file.hpp"

#include <dlfcn.h>

#include <fstream>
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
  if (stamp->source != detail::bot_stamp().source) {
    throw InputError(path,
                     " was built for another version of the bot interface or of the rules than "
                     "this Icebreaker's. Build it again with this Icebreaker.");
  }
  if (stamp->sizes != detail::bot_stamp().sizes) {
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

// icebreaker_add_bot lists the sources in NAME.sources, and joins them into NAME.built-from.
std::optional<std::string> stale_build_warning(const fs::path& bot) {
  const fs::path record = fs::path(bot).replace_extension(".built-from");
  if (!fs::exists(record)) return std::nullopt;
  const std::string built_from = read_file(record, SIZE_MAX).text;
  std::string_view rest = built_from;
  std::ifstream list(fs::path(bot).replace_extension(".sources"));
  std::optional<fs::path> changed;
  fs::path source;
  for (std::string line; !changed && std::getline(list, line);) {
    source = (bot.parent_path() / line).lexically_normal();
    if (!fs::exists(source)) return std::nullopt;  // The build has been copied away from it.
    const std::string text = read_file(source, SIZE_MAX).text;
    if (!rest.starts_with(text)) changed = source;
    rest.remove_prefix(std::min(text.size(), rest.size()));
  }
  if (!changed && rest.empty()) return std::nullopt;
  return concat(changed.value_or(source).string(), " has changed since ", bot.filename().string(),
                " was built, so this is the old build. To rebuild it: cmake --build ",
                shell_word(bot.parent_path().string()));
}

void require_unused_name(std::string_view name) {
  for (const AgentEntry& entry : agent_table()) {
    if (same_ignoring_case(entry.name, name))
      throw InputError(in_quotes(name), " is the name of one of our agents. Choose another.");
  }
}

}  // namespace icebreaker
