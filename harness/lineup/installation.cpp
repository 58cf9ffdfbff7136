#include "harness/lineup/installation.hpp"

#include <algorithm>

#include "agents/sealed_file.hpp"
#include "harness/support/process.hpp"
#include "simulator/character_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// File by file, so that the copy is writable even if the original is not.
void copy_writable(const fs::path& from, const fs::path& to) {
  if (!fs::is_directory(from)) return;
  make_folder(to);
  for (const auto& entry :
       fs::recursive_directory_iterator(from, fs::directory_options::follow_directory_symlink)) {
    const fs::path copy = to / entry.path().lexically_relative(from);
    if (entry.is_directory()) make_folder(copy);
    if (!entry.is_regular_file()) continue;
    fs::copy_file(entry.path(), copy, fs::copy_options::overwrite_existing);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  }
}

void copy_data_beside(const fs::path& jar, const fs::path& to) {
  const fs::path beside = jar.parent_path();
  std::vector<fs::path> homes{beside, beside / "data"};
  if (beside.filename() == "ai") homes.push_back(beside.parent_path());
  for (const fs::path& home : homes) copy_writable(find_ignoring_case(home, "aiData"), to);
  copy_writable(beside / jar.stem(), to / jar.stem());
}

// Returns false if it was there already.
bool link_jar(const fs::path& jar, const fs::path& mirror) {
  const fs::path link = mirror / "data/ai" / (jar.stem().string() + ".jar");
  if (fs::is_symlink(link) && fs::read_symlink(link) == jar) return false;
  fs::remove(link);
  fs::create_symlink(jar, link);
  return true;
}

}  // namespace

Installation::Installation(const fs::path& home) : home_(fs::current_path() / home) {
  if (home.empty()) {
    throw InputError(
        "This needs the official game. Set FIGHTINGICE_HOME, or give --ice, to the folder that "
        "holds FightingICE.jar.");
  }
  if (!fs::exists(home_ / "FightingICE.jar")) {
    throw InputError(
        home.string(),
        " has no FightingICE.jar. Point FIGHTINGICE_HOME or --ice at the folder that does.");
  }
}

std::vector<std::string> Installation::bot_names() const {
  std::vector<std::string> names;
  for (const fs::path& file : list_folder(home_ / "data/ai")) {
    if (file.extension() == ".jar" && !is_hidden(file)) names.push_back(file.stem());
  }
  return names;
}

std::string Installation::link_class_path(const fs::path& folder) const {
  for (const auto& [name, target] : {std::pair{".game", home_}, {".host", resource("java/host")}}) {
    if (!fs::is_symlink(folder / name)) fs::create_directory_symlink(target, folder / name);
  }
  // The game's own come first, so that another platform's libraries do not hide them.
  std::vector<fs::path> libraries{"lib", "lib/lwjgl", "lib/natives/linux",
                                  "lib/lwjgl/natives/linux/amd64"};
  constexpr std::size_t most_folders = 1000;  // A link can make a circle.
  std::string path = ".game/FightingICE.jar";
  for (std::size_t i = 0; i < std::min(libraries.size(), most_folders); ++i) {
    const fs::path library = libraries[i];
    path += concat(":.game/", library.string(), "/*");
    for (const fs::path& entry : list_folder(home_ / library)) {
      const fs::path inner = library / entry.filename();
      if (fs::is_directory(entry) && !is_hidden(entry) &&
          std::ranges::find(libraries, inner) == libraries.end())
        libraries.push_back(inner);
    }
  }
  return path + ":.host";
}

void Installation::mirror_into(const fs::path& folder) const {
  for (const char* made : {"data/ai", "data/aiData", "log/point", "log/replay"})
    make_folder(folder / made);
  for (const fs::path& entry : list_folder(home_ / "data/ai"))
    fs::create_symlink(entry, folder / "data/ai" / entry.filename());
  copy_writable(home_ / "data/aiData", folder / "data/aiData");
}

void Installation::hand_mirror_to(const fs::path& jar, const fs::path& mirror) const {
  const bool is_installed = jar.parent_path() == home_ / "data/ai";
  const fs::path own = mirror / ".data" / (is_installed ? "installed" : fingerprint(jar.string()));
  const fs::path in_use = mirror / "data/aiData";
  if (!fs::is_symlink(in_use)) {
    make_folder(own.parent_path());
    fs::rename(in_use, own.parent_path() / "installed");
  }
  fs::remove(in_use);
  fs::create_directory_symlink(fs::absolute(own), in_use);
  link_jar(jar, mirror);
  if (fs::exists(own)) return;
  make_folder(own);
  copy_writable(home_ / "data/aiData", own);
  copy_data_beside(jar, own);
}

void add_jar_to_mirror(const fs::path& jar, const fs::path& mirror) {
  if (link_jar(jar, mirror)) copy_data_beside(jar, mirror / "data/aiData");
}

std::string java_program() {
  const char* home = std::getenv("JAVA_HOME");
  if (home == nullptr || *home == '\0') return find_program("java", "default-jdk");
  const fs::path java = fs::absolute(home) / "bin/java";
  if (!fs::exists(java))
    throw InputError("JAVA_HOME is ", home, ", which has no bin/java. Correct or unset it.");
  return java;
}

void write_character(const fs::path& folder, const Character& character) {
  write_file(folder / character.name / settings_file_name, settings_text(character));
  write_file(folder / character.name / motions_file_name, motions_text(character));
}

}  // namespace icebreaker
