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
#include "simulator/sound/cue.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view entry_template = "EntryName";
constexpr std::string_view windows_entry = "icebreaker/icebreaker.dll";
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

Archive data_of(const Bot& bot) {
  Archive folder(bot.hearing.begin(), bot.hearing.end());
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

// The parts, one after another, with the bot's own name and particulars.
std::string filled_in(const Bot& bot, std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts)
    text += concat(text.empty() ? "" : "\n", read_file(resource("submission") / part).text);
  const std::map<std::string, std::string> fields{
      {"@NAME@", bot.name},
      {std::string(entry_template), bot.name},
      {"@SUMMARY@", std::string(find_agent(bot.profiles.general.agent.name).summary)},
      {"@PLATFORMS@", platforms_of(bot)}};
  for (const auto& [field, value] : fields) boost::replace_all(text, field, value);
  return text;
}

// A profile or a sound that is left over would still be used. Sounds stay if none are written.
void write_data(const Archive& files, const fs::path& folder, const Notify& notify) {
  const bool has_sounds = std::ranges::any_of(
      files, [](const auto& file) { return cue_of_file_name(file.first).has_value(); });
  for (const fs::path& path : list_folder(folder)) {
    const std::string name = path.filename().string();
    if ((is_profile_name(name) || (has_sounds && cue_of_file_name(name))) && !files.contains(name))
      set_aside(path, notify);
  }
  for (const auto& [name, text] : files) write_keeping_old(folder / name, text, notify);
}

fs::path write_entry_zip(const Archive& zip, fs::path path, const Notify& notify) {
  if (fs::is_regular_file(path) && !is_untouched_zip(path)) set_aside(path, notify);
  write_zip(path, zip);
  return path;
}

void require_library(const Bot& bot) {
  if (!fs::exists(linux_library(bot))) {
    throw InputError(linux_library(bot).string(),
                     " is missing. It is built only where there is a JDK: install default-jdk, and "
                     "build or install Icebreaker again.");
  }
}

Archive jar_of(const Bot& bot) {
  require_library(bot);
  Archive jar{{"META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n\r\n"}};
  jar["META-INF/NOTICES.txt"] = notices_of(bot);
  add_files(jar, resource("java/bot/icebreaker"), "icebreaker");
  const std::string entry = read_file(resource(concat("java/bot/", entry_template, ".class"))).text;
  jar[bot.name + ".class"] = with_constant_replaced(entry, entry_template, bot.name);
  add_built_in_profile(jar, bot.profiles.general);
  for (const fs::path& library : linux_libraries(bot))
    add_files(jar, library, jar_library_of(library).entry);
  if (fs::exists(windows_library(bot))) add_files(jar, windows_library(bot), windows_entry);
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
  const Archive files = data_of(bot);
  const fs::path jar = folder / "data/ai" / (bot.name + ".jar");
  if (fs::exists(jar) && !zip_entry(jar, "icebreaker/Bot.class")) {
    throw InputError(jar.string(),
                     " is another bot's jar. Choose another --name, or move it away.");
  }
  write_zip(jar, jar_of(bot));
  const fs::path data = folder / "data/aiData" / bot.name;
  write_data(files, data, notify);
}

fs::path write_submission(const Bot& bot, const fs::path& folder, const Notify& notify) {
  Archive zip;
  const fs::path root = bot.name;
  add_files(zip, folder / "data/ai" / (bot.name + ".jar"), root / "data/ai" / (bot.name + ".jar"));
  for (const auto& [name, text] : data_of(bot)) zip[root / "data/aiData" / bot.name / name] = text;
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
  zip[root / "README.md"] =
      filled_in(bot, {"README.md", own ? "building-a-bot.md" : "building.md"});
  return write_entry_zip(zip, folder / (bot.name + ".zip"), notify);
}

fs::path write_pyftg_entry(const Bot& bot, const fs::path& folder, const Notify& notify) {
  require_bot_name(bot.name);
  require_library(bot);
  const Archive data = data_of(bot);
  Archive files{{"README.md", filled_in(bot, {"pyftg/README.md"})},
                {"requirements.txt", filled_in(bot, {"pyftg/requirements.txt"})},
                {bot.name + ".py", filled_in(bot, {"pyftg/entry.py"})},
                {"NOTICES.txt", notices_of(bot)}};
  const auto add_library = [&](const fs::path& file, std::string_view entry) {
    files[concat("lib/", entry.substr(entry.find('/') + 1))] =
        read_file(file, limit::file_bytes).text;
  };
  for (const fs::path& library : linux_libraries(bot))
    add_library(library, jar_library_of(library).entry);
  if (fs::exists(windows_library(bot))) add_library(windows_library(bot), windows_entry);

  const fs::path root = bot.name;
  write_data(data, folder / root / "data", notify);
  Archive zip;
  for (const auto& [name, bytes] : files) {
    name.starts_with("lib/") ? write_file(folder / root / name, bytes)
                             : write_keeping_old(folder / root / name, bytes, notify);
    zip[root / name] = bytes;
  }
  for (const auto& [name, bytes] : data) zip[root / "data" / name] = bytes;
  add_files(zip, resource("source"), root / "source");
  return write_entry_zip(zip, folder / (bot.name + ".zip"), notify);
}

std::vector<std::string> portability_problems(const Bot& bot) {
  const std::optional<fs::path> own = bot_file_of(bot);
  const std::string remedy =
      own ? concat("run: cmake --build ", shell_word(own->parent_path().string()),
                   " --target portable")
          : "run this with the same options: " + from_source("package");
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
