#include "harness/lineup/entrants/entrant.hpp"

#include <algorithm>

#include "harness/base/support/system.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view jar_prefix = "jar:";
constexpr std::string_view live_prefix = "live:";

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

Entrant jar_entrant(const std::string& typed, const Installation& installation) {
  std::string_view text = trimmed(typed);
  if (lower_case(text).starts_with(jar_prefix)) text = trimmed(text.substr(jar_prefix.size()));
  if (!names_jar_by_path(typed)) {
    const std::string name = find_jar(text, installation);
    return {typed, name, JarBot{installation.bot_jar(name).string()}};
  }
  const fs::path file = text;
  if (!fs::is_regular_file(file))
    throw InputError("There is no file ", file.string(),
                     ". For a jar in the game's data/ai, write jar:", file.stem().string(), ".");
  return {typed, file.stem().string(), JarBot{normal_path(file).string()}};
}

Entrant live_entrant(const std::string& typed, const Venue& venue) {
  const std::string name = typed.substr(live_prefix.size());
  const auto found = venue.live_bots.find(name);
  if (found == venue.live_bots.end())
    throw InputError(
        in_quotes(name),
        " is an object in Python. Give it to the function there, such as icebreaker.ladder().");
  return {typed, name, LiveBot{name, found->second}, name};
}

void require_only_its_own_files(const Entrant& entrant, const Submission& submission) {
  const auto require_own = [&](const std::string& file) {
    if (!submission.holds(file) && !is_inside(normal_path(file), normal_path(resource("aiData"))))
      throw InputError(entrant.typed, " names or links to ", fs::weakly_canonical(file).string(),
                       ", which is not part of it.");
  };
  if (!entrant.is_native()) return require_own(entrant.code_file());
  for (const AgentSpec* agent : entrant.profiles().agents()) {
    if (is_bot_file(agent->name)) require_own(agent->name);
    for (const auto& [parameter, file] : agent->files) require_own(file->name);
  }
}

Entrant entrant_named(const std::string& typed, const Venue& venue) {
  const std::string_view text = trimmed(typed);
  if (names_jar(text)) require_linux("A jar");
  if (names_jar(text)) return jar_entrant(typed, Installation(venue.ice));
  if (names_python_bot(text)) {
    const PythonBot bot = find_python_bot(text, venue);
    return {typed, as_utf8(bot.name()), bot};  // pyftg takes only UTF-8.
  }
  Entrant entrant = native_entrant(typed, find_profiles(text));
  const AgentSpec& agent = entrant.profiles().general.agent;
  const std::string_view path = text.substr(0, text.find(':'));
  if (path.find_first_not_of("./") == path.npos) {
    entrant.alias = concat(
        is_bot_file(agent.name) ? entrant.shown_name : fs::canonical(path).filename().string(),
        text.substr(path.size()));
  }
  return entrant;
}

}  // namespace

bool names_live_bot(std::string_view typed) { return typed.starts_with(live_prefix); }

bool names_jar(std::string_view typed) {
  return lower_case(trimmed(typed)).starts_with(jar_prefix) || names_jar_by_path(typed);
}

// A parameter's value may be a jar too, as in "bot.py:library=x.jar".
bool names_jar_by_path(std::string_view typed) {
  const std::string text = lower_case(trimmed(typed));
  if (!text.ends_with(".jar")) return false;
  if (text.starts_with(jar_prefix)) return text.find('/') != text.npos;
  return end_of_path(trimmed(typed), ':') == text.size();
}

std::string Entrant::code_file() const {
  return std::visit(Cases{[](const ProfileSet& profiles) {
                            const std::string& agent = profiles.general.agent.name;
                            return is_bot_file(agent) ? agent : "";
                          },
                          [](const JarBot& jar) { return jar.file; },
                          [](const PythonBot& bot) { return bot.file; },
                          [](const LiveBot&) { return std::string(); },
                          [](const OutsidePlayer&) { return std::string(); },
                          [](const MissingBot&) { return std::string(); }},
                    kind);
}

bool Entrant::uses_seed() const {
  if (as<MissingBot>() != nullptr)
    return !names_jar(typed) && !names_python_bot(typed) && !names_live_bot(typed);
  return is_native() && find_agent(profiles().general.agent.name).uses_seed;
}

Entrant native_entrant(std::string typed, ProfileSet profiles) {
  std::string shown_name(find_agent(profiles.general.agent.name).shown_name);
  return {std::move(typed), std::move(shown_name), std::move(profiles)};
}

Entrant find_entrant(const std::string& typed, const Venue& venue) {
  if (names_live_bot(typed)) return live_entrant(typed, venue);
  Entrant entrant = entrant_named(typed, venue);
  std::string_view path = trimmed(typed);
  if (names_jar(path) && !names_jar_by_path(path)) return entrant;
  if (lower_case(path).starts_with(jar_prefix)) path = trimmed(path.substr(jar_prefix.size()));
  path = path.substr(0, end_of_path(path, ':'));
  if (!is_agent_name(path)) entrant.submission = submission_at(path, venue);
  if (entrant.submission) require_only_its_own_files(entrant, *entrant.submission);
  return entrant;
}

}  // namespace icebreaker
