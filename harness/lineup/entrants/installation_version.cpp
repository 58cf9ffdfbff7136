// What depends on the game's version. The Python package does without it, and so without minizip.
#include "harness/base/archive/archive.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

std::string Installation::version() const {
  const fs::path jar = home_ / "FightingICE.jar";
  // Each with a class that it brought.
  for (const auto& [version, entry] : {std::pair{"7.1", "styletrackers/RushdownTracker.class"},
                                       {"7.0", "service/SocketServer.class"},
                                       {"6.x", "grpc/GrpcServer.class"},
                                       {"5.x", "struct/AudioData.class"}}) {
    if (zip_entry(jar, entry)) return version;
  }
  const std::optional<std::string> interface = zip_entry(jar, "aiinterface/AIInterface.class");
  if (!interface)
    throw InputError(jar.string(),
                     " is damaged, or is older than FightingICE 4. Unpack version 4.50 afresh.");
  const bool has_control_flag = interface->find("(Lstruct/FrameData;Z)V") != std::string::npos;
  return has_control_flag ? "4.50" : "4.30 or earlier";
}

bool Installation::has_lightweight_mode() const { return version().starts_with("7."); }

void Installation::require_engine_for(RuleSet rules) const {
  const std::string found = version();
  if (found.starts_with("4.30")) {
    throw InputError(
        home_.string(), " holds FightingICE ", found,
        ", and jars need 4.50 or later. Point FIGHTINGICE_HOME or --ice at one of those. "
        "--characters can still name this one's.");
  }
  if (rules_of_game_in(home_) == rules) return;
  throw InputError(
      home_.string(), " holds FightingICE ", found, ", whose engine cannot play by the rules of ",
      name_of(rules),
      ". Leave --rules out, or point FIGHTINGICE_HOME or --ice at a game that has them.");
}

bool takes_the_screen(const fs::path& jar) {
  return zip_entry(jar, jar.stem().string() + ".class").value_or("").find("getScreenData") !=
         std::string::npos;
}

void require_py4j_game(const fs::path& home, RuleSet rules) {
  const Installation installation(home);
  installation.require_engine_for(rules);
  if (installation.has_lightweight_mode())
    throw InputError(
        "It is a py4j bot, and 7.x has no py4j. Point FIGHTINGICE_HOME or --ice at FightingICE "
        "4.50.");
}

void Installation::link_media_into(const fs::path& folder) const {
  const std::string found = version();
  if (found != "5.x" && found != "6.x") return;
  // Fighters are never drawn, but the folder that each row names is listed.
  for (const fs::path& character : list_folder(folder / "data/characters")) {
    for (const Action action : all_actions) make_folder(character / "graphics" / name_of(action));
  }
  for (const char* part : {"data/graphics", "data/sounds"}) {
    if (!fs::is_directory(home_ / part)) {
      throw InputError(home_.string(), " has no ", part, ", which the server of ", found,
                       " loads even without a window. Unpack the whole game.");
    }
    fs::create_directory_symlink(home_ / part, folder / part);
  }
}

}  // namespace icebreaker
