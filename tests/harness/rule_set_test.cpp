// The rules of 7.1, as the commands choose and report them.
#include "harness/base/archive/archive.hpp"
#include "simulator/replay.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class RuleSets : public ProgramTest {
 protected:
  // Our characters under the names of 7.1's.
  void SetUp() override {
    copy_character("FLOE", "game/data/characters/NEZ");
    copy_character("SLEET", "game/data/characters/GARNET");
    copy_character("BERG", "game/data/characters/ZEN");
    write_zip(path("game/FightingICE.jar"), {{"styletrackers/RushdownTracker.class", "-"}});
  }

  Json match(const Words& more) {
    return json_of(Words{"match", "random", "fsm", "--ice", "game"} + more);
  }
};

TEST_F(RuleSets, TheGamesFolderDecidesUnlessTheFlagDoes) {
  const Json later = match({"--character", "ZEN"});
  const Json earlier = match({"--character", "ZEN", "--rules", "7.0"});
  EXPECT_EQ(later["game"]["rules"], "7.1");
  EXPECT_EQ(earlier["game"]["rules"], "4.50");
  EXPECT_NE(later["rounds"], earlier["rounds"]);
  EXPECT_THAT(icebreaker({"match", "random", "fsm", "--rules", "8"}).err, HasSubstr("7.1"));
}

TEST_F(RuleSets, StyleScoresAreInTheResultsOf71AndSurviveAResume) {
  const Words game{"--character", "NEZ", "--versus", "ZEN"};
  const Json rounds = match(game + Words{"--out", "out"})["rounds"];
  EXPECT_EQ(rounds[0]["p1_style"].size(), 3U);
  EXPECT_NE(rounds[0]["p1_style"].at("ProximityScore"), 0);
  EXPECT_FALSE(rounds[0].contains("p2_style"));
  EXPECT_EQ(match(game + Words{"--out", "out"})["rounds"], rounds);
  EXPECT_FALSE(match(game + Words{"--rules", "4.50"})["rounds"][0].contains("p1_style"));
}

TEST_F(RuleSets, AReplaysRulesAndNumbersAreWorkedOut) {
  struct Case {
    const char* rules;
    const char* character;
    int number;
  };
  for (const auto& [rules, character, number] :
       {Case{"4.50", "GARNET", 1}, {"7.1", "GARNET", 0}, {"7.1", "ZEN", 1}, {"7.1", "NEZ", 3}}) {
    const std::string folder = concat(character, rules);
    match({"--character", character, "--rules", rules, "--replays", folder});
    const std::vector<fs::path> files = list_folder(path(folder));
    const auto file = std::ranges::find(files, ".dat", &fs::path::extension);
    ASSERT_NE(file, files.end());
    EXPECT_EQ(parse_replay(read_file(*file)).characters.p1, number);
    const std::string said = concat("the rules and character numbers of ", rules);
    const ProgramRun verified =
        icebreaker({"replay", "verify", *file, "--characters", "game/data/characters"});
    EXPECT_EQ(verified.status, 0);
    EXPECT_THAT(verified.out, AllOf(HasSubstr(concat(character, " against")), HasSubstr(said)));
    const ProgramRun viewed = run({"env", "-C", "game", program(), "replay", "view", *file});
    EXPECT_THAT(viewed.out + viewed.err, HasSubstr(said));
  }
}

}  // namespace
}  // namespace icebreaker
