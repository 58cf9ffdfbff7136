// Jars on the engines of FightingICE 5.2 and later.
#include <boost/algorithm/string.hpp>

#include "harness/base/archive/archive.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

using LaterGames = ProgramTest;

TEST_F(LaterGames, AJarGetsTheCallsOfItsServer) {
  const char* listed = std::getenv("ICEBREAKER_LATER_GAMES");
  SKIP_UNLESS(listed != nullptr, "needs FightingICE 5.2 or later in ICEBREAKER_LATER_GAMES");
  Words games;
  boost::split(games, listed, boost::is_any_of(":"));
  for (const std::string& game : games) {
    ASSERT_EQ(run({"javac", "-cp", game + "/FightingICE.jar", "-d", ".",
                   source_path("tests/harness/jars/later/Listener.java")})
                  .status,
              0);
    write_zip(path("Listener.jar"), {{"Listener.class", contents("Listener.class")}});
    fs::remove_all(path("out"));
    const Json json = json_of({"match", "Listener.jar", "fsm", "--ice", game, "--rounds", "2",
                               "--round-frames", "100", "--out", "out"});
    EXPECT_EQ(json["faults"], Json::array()) << game;
    const std::string log = contents(list_folder(path("out/logs")).at(0));
    const int asked = std::stoi(log.substr(log.rfind("asked ") + 6));
    const bool is_7 = Installation(game).version().starts_with('7');
    EXPECT_THAT(log,
                HasSubstr(concat("heard ", asked, " undelayed ", is_7 ? asked : 0, " peeks 0")));
    // Only the older servers call a bot in the break before a round.
    EXPECT_EQ(asked > 200, !is_7) << log;
  }
}

}  // namespace
}  // namespace icebreaker
