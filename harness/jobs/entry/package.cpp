#include "harness/jobs/entry/package.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "harness/base/support/source_build.hpp"
#include "harness/jobs/entry/jar_library.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/lineup/catalogue/limits.hpp"
#include "native/profile_choice.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view entry_template = "EntryName";
constexpr int glibc_floor = 31;  // Ubuntu 20.04 has 2.31.

std::string utf8_constant(std::string_view text) {
  constexpr char tag = 1;
  return std::string{tag, static_cast<char>(text.size() >> 8), static_cast<char>(text.size())}
      .append(text);
}

// The .bot file that its profiles name, if any does.
std::optional<fs::path> bot_file_of(const Bot& bot) {
  std::set<std::string> agents;
  for (const AgentSpec* agent : bot.profiles.agents()) {
    if (is_bot_file(agent->name)) agents.insert(agent->name);
  }
  if (agents.size() > 1)
    throw InputError("A jar holds one .bot file, and these profiles name ", *agents.begin(),
                     " and ", *agents.rbegin(), ". Keep one.");
  return agents.empty() ? std::nullopt : std::optional<fs::path>(*agents.begin());
}

// A user's bot has its own libraries and source, laid out as ours are in share/.
fs::path built_file(const Bot& bot, std::string_view name) {
  std::optional<fs::path> file = bot_file_of(bot);
  return file ? file->replace_extension(".files") / name : resource(name);
}

// The portable build if there is one, else the one for this machine.
fs::path linux_library(const Bot& bot) {
  const fs::path portable = built_file(bot, "portable/libicebreaker.so");
  return fs::exists(portable) ? portable : built_file(bot, "libicebreaker.so");
}

fs::path windows_library(const Bot& bot) { return built_file(bot, "portable/icebreaker.dll"); }

// The portable build replaces this machine's only if both are for one processor.
std::vector<fs::path> linux_libraries(const Bot& bot) {
  const fs::path local = built_file(bot, "libicebreaker.so");
  if (fs::exists(local) && jar_library_of(local) != jar_library_of(linux_library(bot)))
    return {linux_library(bot), local};
  return {linux_library(bot)};
}

std::string platforms_of(const Bot& bot) {
  std::string text;
  for (const fs::path& library : linux_libraries(bot))
    text += concat(text.empty() ? "" : " or ", jar_library_of(library).processor, " Linux");
  return text + (fs::exists(windows_library(bot)) ? " or x86-64 Windows" : "");
}

// In its own library, a user's bot goes by its name and not by a path.
Profile for_the_jar(Profile profile) {
  std::string& agent = profile.agent.name;
  if (is_bot_file(agent)) agent = find_agent(agent).shown_name;
  return profile;
}

Archive profiles_of(const Bot& bot) {
  Archive folder;
  add_profile(folder, std::string(default_profile_name), for_the_jar(bot.profiles.general));
  for (const auto& [name, profile] : bot.profiles.by_league) {
    if (name.size() > limit::name_length)
      throw InputError(name, " has a name of 20 characters or more, which the rules forbid.");
    add_profile(folder, name, for_the_jar(profile));
  }
  return folder;
}

// The default profile and its files, for when the bot's folder is damaged.
void add_built_in_profile(Archive& jar, const Profile& profile) {
  Archive files;
  add_profile(files, "profile.json", for_the_jar(profile));
  jar["icebreaker/profile.json"] = files.extract("profile.json").mapped();
  std::string& list = jar["icebreaker/built-in.txt"];
  for (const auto& [name, bytes] : files) {
    jar[concat("icebreaker/", built_in_prefix, name)] = bytes;
    list += concat(built_in_prefix, name, "\n");
  }
}

// Of what its libraries link.
std::string notices_of(const Bot& bot) {
  std::string text = read_file(resource("submission/NOTICES.txt")).text;
  if (fs::exists(windows_library(bot)))
    text += read_file(resource("submission/NOTICES-windows.txt")).text;
  return text;
}

Archive jar_of(const Bot& bot) {
  if (!fs::exists(linux_library(bot))) {
    throw InputError(linux_library(bot).string(),
                     " is missing. It is built only where there is a JDK: install default-jdk, and "
                     "build or install Icebreaker again.");
  }
  Archive jar{{"META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n\r\n"}};
  jar["META-INF/NOTICES.txt"] = notices_of(bot);
  add_files(jar, resource("java/bot/icebreaker"), "icebreaker");
  const std::string entry = read_file(resource(concat("java/bot/", entry_template, ".class"))).text;
  jar[bot.name + ".class"] = with_constant_replaced(entry, entry_template, bot.name);
  add_built_in_profile(jar, bot.profiles.general);
  for (const fs::path& library : linux_libraries(bot))
    add_files(jar, library, jar_library_of(library).entry);
  if (fs::exists(windows_library(bot)))
    add_files(jar, windows_library(bot), "icebreaker/icebreaker.dll");
  return jar;
}

}  // namespace

std::string with_constant_replaced(std::string class_file, std::string_view from,
                                   std::string_view to) {
  const std::string constant = utf8_constant(from);
  const std::size_t found = class_file.find(constant);
  if (found == std::string::npos)
    throw std::logic_error(concat("The entry class has no constant ", from, ". Build again."));
  return class_file.replace(found, constant.size(), utf8_constant(to));
}

void require_bot_name(std::string_view name) {
  constexpr std::size_t longest = limit::name_length - std::string_view(".jar").size();
  const bool plain =
      std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  if (name.empty() || name.size() > longest || !plain || std::isdigit(name.front()) != 0) {
    throw InputError(
        in_quotes(name),
        " cannot name a bot. Use a letter and then letters, digits or '_', at most ", longest,
        " in all: it is a Java class, and the rules keep file names under 20 characters.");
  }
  if (name == "Main")
    throw InputError(
        "'Main' cannot name a bot, because the server has a class of that name. Choose another.");
}

void install_bot(const Bot& bot, const fs::path& folder, const Notify& notify) {
  require_bot_name(bot.name);
  const Archive profiles = profiles_of(bot);
  const fs::path jar = folder / "data/ai" / (bot.name + ".jar");
  if (fs::exists(jar) && !zip_entry(jar, "icebreaker/Bot.class")) {
    throw InputError(jar.string(),
                     " is another bot's jar. Choose another --name, or move it away.");
  }
  write_zip(jar, jar_of(bot));
  const fs::path data = folder / "data/aiData" / bot.name;
  for (const fs::path& path : list_folder(data)) {
    if (is_profile_name(path.filename().string()) && !profiles.contains(path.filename()))
      set_aside(path, notify);
  }
  for (const auto& [name, text] : profiles) write_keeping_old(data / name, text, notify);
}

fs::path write_submission(const Bot& bot, const fs::path& folder, const Notify& notify) {
  Archive zip;
  const fs::path root = bot.name;
  add_files(zip, folder / "data/ai" / (bot.name + ".jar"), root / "data/ai" / (bot.name + ".jar"));
  for (const auto& [name, text] : profiles_of(bot))
    zip[root / "data/aiData" / bot.name / name] = text;
  zip[root / "NOTICES.txt"] = notices_of(bot);
  add_files(zip, resource("source"), root / "source");
  const std::optional<fs::path> own = bot_file_of(bot);
  if (own) {
    add_files(zip, built_file(bot, "source"), root / "bot");
    // Its profiles again, in the form that builds this jar from that folder.
    LeagueProfiles profiles = bot.profiles.by_league;
    profiles[std::string(default_profile_name)] = bot.profiles.general;
    Archive files;
    for (auto& [name, profile] : profiles) {
      if (is_bot_file(profile.agent.name)) profile.agent.name = "build" / own->filename();
      add_profile(files, name, profile);
    }
    for (const auto& [name, text] : files) zip[root / "bot" / name] = text;
  }
  std::string readme =
      read_file(resource("submission/README.md")).text + "\n" +
      read_file(resource(own ? "submission/building-a-bot.md" : "submission/building.md")).text;
  const std::map<std::string, std::string> fields{
      {"@NAME@", bot.name},
      {"@SUMMARY@", std::string(find_agent(bot.profiles.general.agent.name).summary)},
      {"@PLATFORMS@", platforms_of(bot)}};
  for (const auto& [field, value] : fields) boost::replace_all(readme, field, value);
  zip[root / "README.md"] = readme;
  fs::path path = folder / (bot.name + ".zip");
  if (fs::is_regular_file(path) && !is_untouched_zip(path)) set_aside(path, notify);
  write_zip(path, zip);
  return path;
}

std::vector<std::string> portability_problems(const Bot& bot) {
  const std::optional<fs::path> own = bot_file_of(bot);
  const std::string remedy =
      own ? concat("run: cmake --build ", shell_word(own->parent_path().string()),
                   " --target portable")
          : "run: " + from_source("package --out DIR");
  std::vector<std::string> problems;
  // A library names the glibc releases it needs in its table of symbol versions.
  constexpr std::string_view version_prefix = "GLIBC_2.";
  const std::string library = read_file(linux_library(bot), 50 << 20).text;
  long newest = 0;
  for (std::size_t at = 0; (at = library.find(version_prefix, at)) != std::string::npos;) {
    newest = std::max(newest, std::strtol(&library[at += version_prefix.size()], nullptr, 10));
  }
  if (jar_library_of(linux_library(bot)) != x86_library) {
    problems.push_back(concat(bot.name, "'s Linux library is for ARM, and the organisers have had ",
                              "x86-64 (with conda-forge's compiler, ", remedy, ")"));
  } else if (newest > glibc_floor) {
    problems.push_back(concat(bot.name, "'s Linux library needs glibc 2.", newest,
                              ", and the organisers have had 2.", glibc_floor,
                              " (with conda-forge's compiler, ", remedy, ")"));
  }
  if (!fs::exists(windows_library(bot)))
    problems.push_back(concat(bot.name, " has no Windows library (with MinGW-w64, ", remedy, ")"));
  return problems;
}

}  // namespace icebreaker
