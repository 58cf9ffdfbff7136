#include "harness/lineup/entrants/installation.hpp"

#include <algorithm>

#include "harness/base/support/process.hpp"
#include "simulator/character_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

#ifdef __aarch64__
constexpr std::string_view own_lwjgl_natives = "lib/lwjgl/natives/linux/arm64";
#else
constexpr std::string_view own_lwjgl_natives = "lib/lwjgl/natives/linux/amd64";
#endif

}  // namespace

Installation::Installation(const fs::path& home) : home_(normal_path(home)) {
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
    if (file.extension() == ".jar" && !is_hidden(file)) names.push_back(file.stem().string());
  }
  return names;
}

std::string Installation::link_class_path(const fs::path& folder) const {
  for (const auto& [name, target] : {std::pair{".game", home_}, {".host", resource("java/host")}}) {
    if (!fs::is_symlink(folder / name)) fs::create_directory_symlink(target, folder / name);
  }
  // The game's own come first, so that another platform's libraries do not hide them.
  std::vector<fs::path> libraries{"lib", "lib/lwjgl", "lib/natives/linux", own_lwjgl_natives};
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

std::string java_program() {
  const char* home = std::getenv("JAVA_HOME");
  if (home == nullptr || *home == '\0') return find_program("java", "default-jdk").string();
  const fs::path java = fs::absolute(home) / "bin/java";
  if (!fs::exists(java))
    throw InputError("JAVA_HOME is ", home, ", which has no bin/java. Correct or unset it.");
  return java.string();
}

void write_character(const fs::path& folder, const Character& character) {
  write_file(folder / character.name / settings_file_name, settings_text(character));
  write_file(folder / character.name / motions_file_name, motions_text(character));
}

}  // namespace icebreaker
