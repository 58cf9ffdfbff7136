// With the official game's own classes.
#include "harness/base/support/scratch_folder.hpp"
#include "harness/game/jvm/jar_seat.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/referee.hpp"
#include "harness/jobs/entry/jar_library.hpp"
#include "harness/jobs/entry/package.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Official : public ProgramTest {
 protected:
  // A FightingICE folder of the test's own, called "game".
  void SetUp() override {
    NEEDS_OFFICIAL_GAME();
    make_folder(path("game/data/ai"));
    for (const fs::path& jar : list_folder(official_game() / "data/ai"))
      fs::create_symlink(jar, path("game/data/ai") / jar.filename());
    fs::copy(official_game() / "data/aiData", path("game/data/aiData"),
             fs::copy_options::recursive);
    for (const char* part : {"FightingICE.jar", "data/characters"})
      fs::create_symlink(official_game() / part, path("game") / part);
    fs::copy(official_game() / "lib", path("game/lib"), fs::copy_options::recursive);
  }

  void TearDown() override { unsetenv("JAVA_TOOL_OPTIONS"); }

  void install_misfits() {
    ASSERT_EQ(run({"javac", "-cp", "game/FightingICE.jar", "-d", ".",
                   source_path("tests/harness/jars/Misfit.java")})
                  .status,
              0);
    for (const std::string name : {"Misfit", "Thrower", "Quitter", "Hanger", "Moaner", "Looker",
                                   "Borrower", "Helper", "Fumbler", "Dawdler"}) {
      write_zip(
          path("game/data/ai") / (name + ".jar"),
          {{name + ".class", with_constant_replaced(contents("Misfit.class"), "Misfit", name)}});
    }
    write_file(path("game/data/aiData/Misfit/notes.txt"), "mine");
  }
};

TEST_F(Official, JarsEnterByPathWithTheirDataAndAreTriedFirst) {
  install_misfits();
  make_folder(path("class/ann"));
  fs::rename(path("game/data/ai/Misfit.jar"), path("class/ann/Misfit.jar"));
  fs::rename(path("game/data/aiData"), path("class/ann/aiData"));
  fs::copy(path("game/data/ai/Thrower.jar"), path("class"));
  write_file(path("class/Torn.jar"), "no zip file");
  const Words game{"--ice", "game", "--games", "2", "--rounds", "1", "--round-frames", "120"};
  const Json json = json_of(Words{"ladder", "class", "fsm"} + game);
  EXPECT_EQ(json["rounds"].size(), 2U);
  EXPECT_EQ(json["rounds"][0]["p1"], "class/ann/Misfit.jar");
  EXPECT_THAT(json_text(json["warnings"]),
              AllOf(HasSubstr("class/Thrower.jar is left out: in a short trial it threw"),
                    HasSubstr("class/Torn.jar is left out")));
  EXPECT_EQ(contents("class/ann/aiData/Misfit/notes.txt"), "mine");

  const ProgramRun refused =
      icebreaker(Words{"ladder", "class/Torn.jar", "fsm", "--out", "out"} + game);
  EXPECT_EQ(refused.status, 2);
  EXPECT_FALSE(fs::exists(path("out")));
  EXPECT_THAT(icebreaker(Words{"match", "Lost.jar", "fsm"} + game).err,
              HasSubstr("write jar:Lost"));
}

TEST_F(Official, TwoJarsOfOneNameEachPlayTheirOwnCode) {
  NEEDS_LOADABLE_LIBRARY();
  install_bot({"Same", {{agent_named("ppo")}}}, path("new"));
  install_bot({"Same", {{agent_named("random")}}}, path("old"));
  const Json json =
      json_of({"ladder", "new/data/ai/Same.jar", "old/data/ai/Same.jar", "--ice", "game",
               "--character", "ZEN", "--games", "2", "--rounds", "1", "--jobs", "1"});
  EXPECT_EQ(json["pairings"][0]["won"], 2);
  EXPECT_GT(json["pairings"][0]["hp_margin"]["value"], 250);
}

// If the jar is shown what our referee shows a native agent, the two play the very same game.
TEST_F(Official, OurJarOnTheOfficialEnginePlaysAsItDoesHeadless) {
  NEEDS_LOADABLE_LIBRARY();
  const AgentSpec agent = agent_named(quick_icebreaker);
  setenv("JAVA_TOOL_OPTIONS", "-Dicebreaker.seed=5 -Dicebreaker.deadline=0", 1);
  const Installation installation(path("game"));
  Catalogue catalogue({.ice = path("game")});
  for (const Matchup& matchup :
       {Matchup{{catalogue.load("ZEN"), catalogue.load("GARNET")}},
        Matchup{{bundled("FLOE"), catalogue.load("LUD")}},
        Matchup{{catalogue.load("ZEN"), catalogue.load("ZEN")}, {0, 0}, false}}) {
    const ScratchFolder folder;
    install_bot({"Ours", {{agent}}}, folder.path());
    JarSeat jar(installation, folder.path() / "data/ai/Ours.jar",
                host_setup_for({}, {.patience_ms = 30'000}));
    NativeSeat native([&](std::uint64_t) { return make_agent(agent, 5); });
    NativeSeat opponent([](std::uint64_t seed) { return make_agent({"random", {}}, seed); });
    PerSide<Replay> replays;
    EXPECT_FALSE(play_game({matchup, {"Random", "Ours"}}, {&opponent, &jar}, &replays.p1).fault)
        << jar.process()->output();
    play_game({matchup, {"Random", "Ours"}}, {&opponent, &native}, &replays.p2);
    EXPECT_TRUE(replays.p1.frames == replays.p2.frames) << jar.process()->output();
  }
}

TEST_F(Official, AJarsTroubleIsReportedAndTheRunGoesOn) {
  install_misfits();
  const Json json =
      json_of({"ladder", "random", "jar:Thrower", "jar:Quitter", "jar:Hanger", "jar:RHEA_PI",
               "jar:misfit", "--gauntlet", "--games", "2", "--patience", "5", "--ice", "game",
               "--out", "out", "--rebalance", "3"});
  EXPECT_EQ(json["rounds"].size(), 30U);
  EXPECT_EQ(count_of(json_text(json["rounds"]), "\"forfeit\""), 24U);
  EXPECT_THAT(json_text(json["faults"]),
              AllOf(HasSubstr("jar:Thrower threw java.lang.IllegalStateException: out of ideas"),
                    HasSubstr("exited with status 3"), HasSubstr("jar:Hanger hung"),
                    HasSubstr("jar:RHEA_PI lacks a class or library")));
  std::string chatter;
  for (const fs::path& log : list_folder(path("out/logs"))) chatter += contents(log);
  EXPECT_THAT(chatter, HasSubstr("Misfit meets Random with ZEN"));
  EXPECT_EQ(contents("game/data/aiData/Misfit/notes.txt"), "mine");
  EXPECT_THAT(list_folder(path("tmp")), testing::IsEmpty());
}

TEST_F(Official, AJarBeginsEachGameWithItsOwnDataAndAChangeToThatIsRefused) {
  install_misfits();
  const Words match{"match",          "jar:Misfit", "fsm",   "--games", "2",     "--jobs", "1",
                    "--round-frames", "60",         "--ice", "game",    "--out", "out"};
  json_of(match);
  const std::vector<fs::path> games = list_folder(list_folder(path("out/written")).at(0));
  ASSERT_EQ(games.size(), 2U);
  for (const fs::path& game : games)
    EXPECT_EQ(contents(game / "data/aiData/Misfit/notes.txt"), "mine and more");
  json_of(match);
  write_file(path("game/data/aiData/Misfit/notes.txt"), "retrained");
  EXPECT_THAT(icebreaker(match).err, HasSubstr("notes.txt has changed"));
}

TEST_F(Official, AJarsFaultNamesItsOwnLine) {
  install_misfits();
  EXPECT_THAT(json_text(json_of({"match", "jar:Fumbler", "fsm", "--ice", "game"})["faults"]),
              AllOf(HasSubstr("IndexOutOfBoundsException"), HasSubstr("Misfit.java:"),
                    Not(HasSubstr("java.base"))));
}

TEST_F(Official, ASlowJarMissesFramesUnderStrict) {
  install_misfits();
  const Json timing = json_of({"match", "jar:Dawdler", "random", "--strict", "--ice", "game",
                               "--rounds", "1", "--round-frames", "120"})["timing"];
  const Json& jar = timing[timing[0]["agent"] == "random" ? 1 : 0];
  EXPECT_GE(jar["missed_frames"], 80);
}

TEST_F(Official, InTheRealServerAJarThatThrowsForfeitsAndWritesOnlyToItsCopy) {
  install_misfits();
  environment_["DISPLAY"] = "";
  const Json json = json_of({"match", "jar:Thrower", "jar:Misfit", "--official", "--rounds", "1",
                             "--round-frames", "600", "--ice", "game", "--out", "out"});
  EXPECT_THAT(json["rounds"][0].value("forfeit", ""), HasSubstr("out of ideas"));
  EXPECT_EQ(json["rounds"][0]["p1_hp"], 0);
  EXPECT_EQ(contents("game/data/aiData/Misfit/notes.txt"), "mine");
  EXPECT_EQ(list_folder(path("out/written")).size(), 1U);
}

TEST_F(Official, AJarThatThrowsOnServeForfeitsItsGame) {
  install_misfits();
  const Words serve{"serve", "--port", "0", "--input-sync", "-f", "300", "--ice", "game", "--a1"};
  const ProgramRun thrown = icebreaker(serve + Words{"Thrower"});
  EXPECT_EQ(thrown.status, 1);
  EXPECT_THAT(thrown.err, AllOf(HasSubstr("out of ideas"), HasSubstr("P1 forfeits 3 of 3 rounds")));
  const ProgramRun played = icebreaker(serve + Words{"Misfit", "--a2", "fsm"});
  EXPECT_EQ(played.status, 0);
  EXPECT_THAT(played.err, HasSubstr("Game 1 of 1, Misfit against fsm with ZEN"));
}

TEST_F(Official, AJarsScreenNeedsTheArtAndIsBlackInTheFirstBreak) {
  install_misfits();
  const Words match{"match", "jar:Looker", "fsm", "--ice", "game", "--round-frames", "20"};
  EXPECT_THAT(icebreaker(match).err, HasSubstr("The pictures of ZEN were not found"));
  fs::create_symlink(official_game() / "data/graphics", path("game/data/graphics"));
  EXPECT_EQ(json_of(match)["faults"], Json::array());
}

TEST_F(Official, AJarFindsLibrariesInAnyFolder) {
  install_misfits();
  make_folder(path("game/lib/more/of them"));
  fs::rename(path("game/data/ai/Helper.jar"), path("game/lib/more/of them/helper.jar"));
  fs::rename(path("game"), path("a:b"));
  const Json json =
      json_of({"match", "jar:Misfit", "jar:Borrower", "--ice", "a:b", "--patience", "120"});
  EXPECT_EQ(json["faults"], Json::array());
  EXPECT_EQ(json["rounds"].size(), 3U);
}

TEST_F(Official, AJarThatPrintsAnExceptionAndIdlesGetsWarningsAndItsLogIsKept) {
  install_misfits();
  const Json warnings =
      json_of({"match", "random", "jar:Moaner", "--ice", "game", "--patience", "120"})["warnings"];
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_THAT(warnings[0].get<std::string>(), HasSubstr("jar:Moaner never pressed a key"));
  const std::string printed = warnings[1];
  EXPECT_THAT(printed,
              HasSubstr("printed an exception in 1 game: java.io.IOException: no weights"));
  EXPECT_THAT(contents(printed.substr(printed.rfind(' ') + 1)), HasSubstr("at Moaner.initialize"));
}

TEST_F(Official, OurOwnJarThatCannotLoadGetsAWarning) {
  NEEDS_LOADABLE_LIBRARY();
  install_bot({"Ours", find_profiles("fsm")}, path("game"));
  write_file(path("broken") / jar_library_of(resource("libicebreaker.so")).entry, "not a library");
  ASSERT_EQ(run({"jar", "uf", "game/data/ai/Ours.jar", "-C", "broken", "."}).status, 0);
  EXPECT_THAT(json_text(json_of({"match", "random", "jar:Ours", "--ice", "game", "--patience",
                                 "120"})["warnings"]),
              HasSubstr("jar:Ours gave up in 1 game: failed in initialize"));
}

TEST_F(Official, AJarForANewerJavaIsNamedAsSuch) {
  install_misfits();
  std::string future = contents("Misfit.class");
  future[7] = 120;  // The class file's version.
  write_zip(path("game/data/ai/Misfit.jar"), {{"Misfit.class", future}});
  EXPECT_THAT(icebreaker({"match", "random", "jar:Misfit", "--ice", "game"}).out,
              HasSubstr("was built for a newer Java"));
}

TEST_F(Official, WeBeatMctsAiInTheRealServer) {
  NEEDS_LOADABLE_LIBRARY();
  environment_["DISPLAY"] = "";
  const Json json = json_of({"match", "jar:MctsAi", "icebreaker", "--official", "--character",
                             "LUD", "--ice", "game", "--out", "out"});
  const Json& timing = json["timing"][0];
  EXPECT_GT(timing["decisions"].get<int>() + timing["missed_frames"].get<int>(), 1000);
  EXPECT_GE(json["pairings"][0]["lost"], 2) << timing;
  EXPECT_EQ(
      icebreaker({"replay", "verify", list_folder(path("out/replays")).at(0), "--ice", "game"})
          .status,
      0);
  EXPECT_FALSE(fs::exists(path("game/data/ai/Icebreaker.jar")));
}

}  // namespace
}  // namespace icebreaker
