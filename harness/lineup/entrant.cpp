#include "harness/lineup/entrant.hpp"

#include <algorithm>

#include "harness/catalogue/bot_file.hpp"
#include "harness/lineup/installation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view jar_prefix = "jar:";

std::string find_jar(std::string_view name, const Installation& installation) {
  if (name.ends_with(".jar")) name.remove_suffix(4);
  const std::vector<std::string> names = installation.bot_names();
  if (std::ranges::find(names, name) != names.end()) return std::string(name);
  for (const std::string& known : names) {
    if (same_ignoring_case(known, name)) return known;
  }
  throw InputError("There is no jar ", in_quotes(name), " in ",
                   (installation.home() / "data/ai").string(), ". ", suggest(name, names));
}

}  // namespace

Entrant find_entrant(const std::string& typed, const Venue& venue) {
  const std::string_view text = trimmed(typed);
  const std::string lowered = lower_case(text);
  if (lowered.starts_with(jar_prefix))
    return {typed, find_jar(trimmed(text.substr(jar_prefix.size())), Installation(venue.ice)), {}};
  if (names_python_bot(text)) {
    const PythonBot bot = find_python_bot(text, venue);
    return {.typed = typed, .shown_name = bot.name(), .python = bot};
  }
  const ProfileSet profiles = find_profiles(text);
  const AgentSpec& agent = profiles.general.agent;
  Entrant entrant{typed, std::string(find_agent(agent.name).shown_name), agent, profiles.by_league};
  const std::string_view path = text.substr(0, text.find(':'));
  if (path.find_first_not_of("./") == path.npos) {
    entrant.alias = concat(
        is_bot_file(agent.name) ? entrant.shown_name : fs::canonical(path).filename().string(),
        text.substr(path.size()));
  }
  return entrant;
}

}  // namespace icebreaker
