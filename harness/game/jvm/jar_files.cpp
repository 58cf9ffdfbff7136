#include "harness/game/jvm/jar_files.hpp"

namespace icebreaker {
namespace {

// A later one's entries take the place of an earlier one's.
std::vector<fs::path> data_folders(const fs::path& jar, const Installation& installation) {
  const fs::path beside = jar.parent_path();
  std::vector<fs::path> folders{installation.home() / "data/aiData"};
  for (const fs::path& home : {beside, beside / "data", beside.parent_path()}) {
    const fs::path folder = normal_path(find_ignoring_case(home, "aiData"));
    if ((home != beside.parent_path() || beside.filename() == "ai") && folder != folders.front())
      folders.push_back(folder);
  }
  return folders;
}

}  // namespace

void share_jars(const std::vector<fs::path>& jars, const Installation& installation,
                SandboxSetup& setup) {
  std::map<fs::path, fs::path> entries;
  std::set<fs::path> searched;
  std::set<fs::path> sources;  // The folders that those entries are in.
  bool has_namesake = false;
  const auto is_handed_in = [&](const fs::path& entry) {
    return !setup.submission || setup.submission->holds(entry);
  };
  for (const fs::path& jar : jars) {
    const std::string name = jar.stem();
    setup.shares.push_back({jar, fs::path("data/ai") / (name + ".jar")});
    const auto is_left_for_it = [&](const fs::path& entry) {
      return entry == installation.home() / "data/aiData" / name &&
             !fs::exists(installation.bot_jar(name));
    };
    for (const fs::path& folder : data_folders(jar, installation)) {
      if (!searched.insert(folder).second) continue;
      for (const fs::path& entry : list_folder(folder)) {
        if (!fs::exists(entry) || !(is_handed_in(entry) || is_left_for_it(entry))) continue;
        entries[entry.filename()] = entry;
        sources.insert(folder);
      }
    }
    const fs::path namesake = jar.parent_path() / name;
    if (!fs::is_directory(namesake) || !is_handed_in(namesake)) continue;
    entries[name] = namesake;
    has_namesake = true;
  }
  if (!has_namesake && sources.size() == 1 && is_handed_in(*sources.begin()))
    return setup.shares.push_back({*sources.begin(), "data/aiData"});
  for (const auto& [entry, source] : entries)
    setup.shares.push_back({source, "data/aiData" / entry});
}

std::vector<fs::path> own_data_folders(const fs::path& jar, const Installation& installation) {
  std::vector<fs::path> folders{jar.parent_path() / jar.stem()};
  for (const fs::path& folder : data_folders(jar, installation))
    folders.push_back(folder / jar.stem());
  return folders;
}

void allow_java(const Installation& installation, SandboxSetup& setup) {
  setup.readable.insert(setup.readable.end(), {java_home(), installation.home() / "FightingICE.jar",
                                               installation.home() / "lib", resource("java/host")});
}

fs::path java_home() { return fs::canonical(java_program()).parent_path().parent_path(); }

}  // namespace icebreaker
