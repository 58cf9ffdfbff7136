// The bot that `new` writes, built here with the tests. .ci/install-test builds it as a user does.
#include <boost/algorithm/string/replace.hpp>

#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class OwnBot : public ProgramTest {
 protected:
  void SetUp() override {
    ASSERT_EQ(icebreaker({"new", "MyBot", "--out", "my bot"}).status, 0);
    fs::create_directory_symlink(build_folder() / "tests", path("my bot/build"));
  }
};

TEST_F(OwnBot, NewRefusesATakenNameOrFolder) {
  write_file(path("my bot/bot.cpp"), "mine");
  EXPECT_THAT(icebreaker({"new", "Other", "--out", "my bot"}).err, HasSubstr("already there"));
  EXPECT_EQ(contents("my bot/bot.cpp"), "mine");
  EXPECT_THAT(icebreaker({"new", "Random"}).err, HasSubstr("one of our agents"));
  EXPECT_THAT(icebreaker({"new", "my-bot"}).err, HasSubstr("cannot name a bot"));
  ASSERT_EQ(icebreaker({"new", "Other"}).status, 0);
  EXPECT_THAT(icebreaker({"ladder", "Other"}).err,
              HasSubstr("no bot Other/build/Other.bot. Build it"));
}

TEST_F(OwnBot, ItPlaysByItsFolderOrItsFileAndTwoBuildsCanMeet) {
  fs::copy_file(path("my bot/build/MyBot.bot"), path("old.bot"));
  const auto hp = [&](const std::string& agent, const std::string& opponent) {
    const Json rounds = json_of({"match", agent, opponent})["rounds"];
    return Json{rounds[0]["p1_hp"], rounds[0]["p2_hp"], rounds[0]["frames"]};
  };
  EXPECT_EQ(hp("my bot", "random"), hp("old.bot", "random"));
  EXPECT_NE(hp("my bot:closeness=0", "random"), hp("old.bot", "random"));
  EXPECT_EQ(hp("my bot", "old.bot"), hp("old.bot", "old.bot"));
  EXPECT_THAT(icebreaker({"agents", "my bot"}).out, HasSubstr("closeness"));
  const ProgramRun mistyped = icebreaker({"match", "old.bot:closenes=1", "random"});
  EXPECT_EQ(mistyped.status, 2);
  EXPECT_THAT(mistyped.err, HasSubstr("Did you mean 'closeness'?"));
}

TEST_F(OwnBot, ARebuiltBotDoesNotResumeAnOldRun) {
  fs::copy_file(path("my bot/build/MyBot.bot"), path("new.bot"));
  const Words match{"match", "new.bot", "random", "--out", "out"};
  json_of(match);
  write_file(path("new.bot"), contents("new.bot") + "changed");
  EXPECT_THAT(icebreaker(match).err, HasSubstr("contents of new.bot"));
}

TEST_F(OwnBot, AfterAnUpgradeItsRunReportsWithoutItAndGoesOnOnceItIsBuiltAgain) {
  fs::copy_file(path("my bot/build/MyBot.bot"), path("new.bot"));
  const Words match{"match",  "new.bot", "random", "--games", "4",
                    "--jobs", "1",       "--out",  "out",     "--json"};
  const Json rounds = icebreaker(match).json()["rounds"];
  std::string journal = contents("out/journal.jsonl");
  journal.erase(journal.find("{\"game\":2"));
  write_file(path("out/journal.jsonl"),
             boost::replace_all_copy(journal, code_fingerprint, "older"));

  write_file(path("new.bot"), contents(build_folder() / "tests/future.bot"));
  const ProgramRun unloadable = icebreaker(match);
  EXPECT_EQ(unloadable.status, 1);
  EXPECT_THAT(unloadable.err, HasSubstr("Build it again"));
  EXPECT_EQ(unloadable.json()["rounds"], Json(rounds.begin(), rounds.begin() + 6));

  write_file(path("new.bot"), contents("my bot/build/MyBot.bot") + "built again");
  EXPECT_EQ(icebreaker(match).json()["rounds"], rounds);
  EXPECT_EQ(icebreaker(match).status, 0);
}

TEST_F(OwnBot, ItsCrashCostsItTheGameAndTheRunGoesOn) {
  const Json json = json_of({"ladder", build_folder() / "tests/Crasher.bot", "random", "fsm",
                             "--games", "2", "--round-frames", "200"});
  EXPECT_EQ(json["rounds"].size(), 18U);
  EXPECT_EQ(count_of(json_text(json["rounds"]), "\"forfeit\""), 8U) << "its first rounds stand";
  EXPECT_THAT(json_text(json["faults"]), HasSubstr("signal 6"));
}

TEST_F(OwnBot, AnEditThatWasNotBuiltGetsAWarning) {
  EXPECT_EQ(json_of({"match", "my bot", "random"})["warnings"], Json::array());
  // The files that the build wrote, for a source that the test may edit.
  make_folder(path("copy"));
  for (const char* file : {"MyBot.bot", "MyBot.built-from"})
    fs::copy_file(path("my bot/build") / file, path("copy") / file);
  ASSERT_THAT(contents("my bot/build/MyBot.sources"), HasSubstr("/template/bot.cpp\n"));
  write_file(path("copy/MyBot.sources"), "../bot.cpp\n");
  for (const std::string& text : {"// New\n" + contents("copy/MyBot.built-from"),
                                  contents("copy/MyBot.built-from") + "// New"}) {
    write_file(path("bot.cpp"), text);
    EXPECT_THAT(json_text(json_of({"match", "copy/MyBot.bot", "random"})["warnings"]),
                HasSubstr("bot.cpp has changed since MyBot.bot was built"));
  }
}

TEST_F(OwnBot, GivenAsADotItGoesByItsName) {
  const ProgramRun outcome = run({"sh", "-c", "cd 'my bot' && exec \"$@\"", "sh", program(),
                                  "match", ".", "./:closeness=1", "--json"});
  EXPECT_EQ(outcome.json()["pairings"][0]["agent"], "MyBot");
  EXPECT_EQ(outcome.json()["rounds"][0]["p2"], "MyBot:closeness=1");
}

TEST_F(OwnBot, OtherRanksLoadIt) {
  SKIP_UNLESS(ICEBREAKER_TEST_MPI, "needs a build with MPI");
  const Words match{"match", "my bot", "random", "--games", "6"};
  const ProgramRun ranks = run(on_two_ranks() + match + Words{"--json"});
  ASSERT_EQ(ranks.status, 0) << ranks.err;
  EXPECT_EQ(ranks.json()["rounds"], json_of(match)["rounds"]);
}

TEST_F(OwnBot, ItIsTunedCheckedAndPackaged) {
  EXPECT_EQ(json_of({"tune", "my bot:closeness=0", "--character", "FLOE", "--against", "random",
                     "--set", "generations=3,pace=1,confirmation=8", "--out", "out"})["profiles"]
                .size(),
            1U);
  EXPECT_EQ(json_of({"match", "out/FLOE-std/winner.json", "random"})["rounds"].size(), 3U);
  NEEDS_LOADABLE_LIBRARY();
  const ProgramRun packaged = icebreaker({"package", "--agent", "my bot", "--out", "entry"});
  ASSERT_EQ(packaged.status, 0);
  EXPECT_THAT(packaged.err,
              AllOf(HasSubstr("MyBot has no Windows library"), HasSubstr("--target portable")));
  EXPECT_EQ(Json::parse(contents("entry/data/aiData/MyBot/default.json"))["agent"], "MyBot");
  EXPECT_THAT(contents("entry/MyBot.zip"), HasSubstr("MyBot/bot/default.json"));
  SKIP_UNLESS(is_installed("strace"), "the rest needs strace");
  environment_[test_clock] = "1000000";
  const ProgramRun checked = icebreaker({"check", "my bot", "--patience", "120"});
  expect_check_passed(checked);
}

TEST_F(OwnBot, AnotherVersionOrNoBotAtAllIsRefusedByName) {
  const auto error = [](const fs::path& file) { return error_of([&] { load_bot(file); }); };
  EXPECT_THAT(error(build_folder() / "tests/future.bot"),
              HasSubstr("future.bot was built for another version of the bot interface"));
  write_file(path("text.bot"), std::string(200, 'x'));
  EXPECT_THAT(error(path("text.bot")), AllOf(HasSubstr("text.bot"), HasSubstr("Build it again")));
}

}  // namespace
}  // namespace icebreaker
