// The packaged jar in a real JVM, called as the server calls it.
#include <fmt/core.h>

#include <sstream>

#include "harness/jobs/entry/jar_library.hpp"
#include "harness/jobs/entry/package.hpp"
#include "harness/jobs/entry/script.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

constexpr std::uint64_t seed = 7;

Words values_after(const std::string& output, std::string_view label) {
  Words values;
  std::istringstream words(output);
  for (std::string word; words >> word;) {
    if (word == label && words >> word) values.push_back(word);
  }
  return values;
}

class Bridge : public ProgramTest {
 protected:
  void SetUp() override { NEEDS_LOADABLE_LIBRARY(); }

  // Packages the agent, and records its side of a game in the file NAME. Returns its keys.
  std::string prepare(const std::string& name, Side side = Side::p1, int frames = 300,
                      const std::string& typed = quick_icebreaker) {
    const AgentSpec agent = agent_named(typed);
    install_bot({name, {{agent}}}, path());
    Matchup matchup{{bundled("FLOE"), bundled("BERG")}};
    matchup.round_frames = frames;
    const RehearsalScript script = record_script(agent, {"random", {}}, matchup, side, seed);
    write_file(path(name), script.bytes);
    std::string keys;
    for (const Key key : script.answers) keys += fmt::format("{:02x}", key);
    return keys + "00";  // The call after close.
  }

  ProgramRun rehearse(const Words& arguments, const Words& java = {java_program()}) {
    ProgramRun outcome =
        run(java +
            Words{"-Xcheck:jni", concat("-Dicebreaker.seed=", seed), "-Dicebreaker.deadline=0",
                  "-cp", resource("java/rehearsal"), "icebreaker.rehearsal.Rehearsal"} +
            arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    // Java 8's own classes earn warnings as they start up, before any jar is loaded.
    EXPECT_THAT(outcome.out.substr(outcome.out.find("Rehearsing") + 1), Not(HasSubstr("WARNING")));
    return outcome;
  }

  [[nodiscard]] Words data_files(const std::string& name) const {
    Words names;
    for (const fs::path& file : list_folder(path("data/aiData") / name))
      names.push_back(file.filename());
    return names;
  }

  void expect_the_same_decisions(const Words& java) {
    const Words keys{prepare("Ours", Side::p2),
                     prepare("Other", Side::p1, 300, "mcts:playouts=50")};
    const ProgramRun outcome = rehearse({"1", "lockstep", "Ours", "Ours", "Other", "Other"}, java);
    EXPECT_EQ(outcome.err, "");
    EXPECT_TRUE(values_after(outcome.out, "keys") == keys);
  }
};

TEST_F(Bridge, TwoPackagesDecideAsTheirHeadlessAgentsDo) {
  expect_the_same_decisions({java_program()});
}

TEST_F(Bridge, TheSameOnJava8) {
  const char* java = std::getenv("ICEBREAKER_JAVA8");
  SKIP_UNLESS(java != nullptr, "needs Java 8's java in ICEBREAKER_JAVA8");
  expect_the_same_decisions({java});
}

TEST_F(Bridge, TheSameOnWindowsUnderWine) {
  const char* java = std::getenv("ICEBREAKER_WINDOWS_JAVA");
  SKIP_UNLESS(java != nullptr && fs::exists(resource("portable/icebreaker.dll")),
              "needs the Windows library, and a java.exe in ICEBREAKER_WINDOWS_JAVA");
  environment_["WINEDEBUG"] = "-all";
  run({"wine", "cmd", "/c", "exit"});  // Wine talks while it sets itself up.
  expect_the_same_decisions({"wine", java});
  // Windows keeps a loaded library's file, so the copies go as their class loaders do.
  EXPECT_EQ(rehearse({"12", "racing", "Ours", "Ours", "Ours", "Ours"}, {"wine", java}).err, "");
  EXPECT_LE(data_files("Ours").size(), 3U + 8U);
}

TEST_F(Bridge, AMirrorMatchSurvivesRacesAndNewClassLoaders) {
  prepare("Ours");
  const ProgramRun outcome = rehearse({"3", "racing", "Ours", "Ours", "Ours", "Ours"});
  EXPECT_EQ(outcome.err, "");
  const Words keys = values_after(outcome.out, "keys");
  ASSERT_EQ(keys.size(), 6U);
  for (const std::string& game : keys) EXPECT_NE(game.find_first_not_of('0'), std::string::npos);
  EXPECT_THAT(data_files("Ours"),
              testing::UnorderedElementsAre(testing::EndsWith(".net"), testing::EndsWith(".net"),
                                            "default.json", testing::StartsWith("mem-")));
}

TEST_F(Bridge, WhatItLearnsChangesTheNextGame) {
  const std::string fresh = prepare("Ours");
  const Words keys = values_after(rehearse({"2", "lockstep", "Ours", "Ours"}).out, "keys");
  ASSERT_EQ(keys.size(), 2U);
  EXPECT_TRUE(keys[0] == fresh);
  EXPECT_FALSE(keys[1] == fresh);
}

TEST_F(Bridge, InARoundRobinItKeepsNoMemoryOfNamelessOpponents) {
  const std::string fresh = prepare("Ours");
  const Words packaged = data_files("Ours");
  const ProgramRun outcome =
      rehearse({"2", "lockstep", "Ours", "Ours"}, {java_program(), "-Drehearsal.names=KeyBoard"});
  EXPECT_EQ(count_of(outcome.err, "keeps no memory"), 2U);
  EXPECT_TRUE(values_after(outcome.out, "keys") == (Words{fresh, fresh}));
  EXPECT_EQ(data_files("Ours"), packaged);
}

TEST_F(Bridge, InBlindModeAnAgentThatCannotListenSaysSoOnce) {
  prepare("Ours", Side::p1, 300, "fsm");
  const ProgramRun outcome =
      rehearse({"1", "lockstep", "Ours", "Ours"}, {java_program(), "-Drehearsal.blind=true"});
  EXPECT_EQ(count_of(outcome.err, "cannot see the fighters, and does not play by sound"), 1U);
  const std::string keys = values_after(outcome.out, "keys").at(0);
  EXPECT_EQ(keys.find_first_not_of('0', 2 * (break_frames + hidden_frames)), std::string::npos);
}

TEST_F(Bridge, InBlindModeTheChampionHandsOverAndPlaysEvenWithoutADesign) {
  prepare("Ours", Side::p1, 300, "icebreaker:simulations=0");
  const ProgramRun outcome =
      rehearse({"1", "lockstep", "Ours", "Ours"}, {java_program(), "-Drehearsal.blind=true"});
  EXPECT_EQ(count_of(outcome.err, "so it plays by sound"), 1U);
  EXPECT_EQ(count_of(outcome.err, "has no sound design"), 1U);
  const std::string keys = values_after(outcome.out, "keys").at(0);
  EXPECT_NE(keys.find_first_not_of('0', 2 * (break_frames + hidden_frames)), std::string::npos);
}

TEST_F(Bridge, WithoutItsDataItSaysSoAndPlaysTheBuiltInProfile) {
  const std::string keys = prepare("Ours");
  fs::remove_all(path("data/aiData"));
  const ProgramRun outcome = rehearse({"1", "lockstep", "Ours", "Ours"});
  EXPECT_EQ(outcome.err, "Ours: default.json is missing, so the built-in profile is used.\n");
  EXPECT_TRUE(values_after(outcome.out, "keys") == Words{keys});
}

TEST_F(Bridge, ALoadFailureIsReportedOnceAndItPlaysNeutral) {
  const std::string keys = prepare("Ours");
  write_file(path("broken") / jar_library_of(resource("libicebreaker.so")).entry, "not a library");
  ASSERT_EQ(run({"jar", "uf", "data/ai/Ours.jar", "-C", "broken", "."}).status, 0);
  const Words packaged = data_files("Ours");
  const ProgramRun outcome = rehearse({"1", "lockstep", "Ours", "Ours"});
  EXPECT_EQ(
      count_of(
          outcome.err,
          "Ours: failed in initialize and plays neutral from here: java.lang.UnsatisfiedLinkError"),
      1U);
  EXPECT_TRUE(values_after(outcome.out, "keys") == Words{std::string(keys.size(), '0')});
  EXPECT_EQ(data_files("Ours"), packaged);
}

TEST_F(Bridge, TwoHundredGamesInOneJvmLeaveNothingBehind) {
  prepare("Ours", Side::p1, 20);
  const std::size_t packaged = data_files("Ours").size();
  // A fixed heap and no optimising compiler, so that the JVM's own growth does not hide ours.
  const ProgramRun outcome = rehearse({"200", "racing", "Ours", "Ours"},
                                      {java_program(), "-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch",
                                       "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"});
  const Words kilobytes = values_after(outcome.out, "VmRSS:");
  const Words threads = values_after(outcome.out, "Threads:");
  ASSERT_EQ(kilobytes.size(), 201U);
  RecordProperty("resident_kb_after_20_and_200", kilobytes[20] + " " + kilobytes[200]);
  // One library that stayed loaded would add about 600 kB a game.
  EXPECT_LT(std::stoi(kilobytes[200]) - std::stoi(kilobytes[20]), 10'000);
  EXPECT_LE(std::stoi(threads[200]), std::stoi(threads[20]));
  EXPECT_EQ(data_files("Ours").size(), packaged + 1);  // Its memory.
}

TEST_F(Bridge, TheJarHoldsJava8BytecodeAndNoneOfTheGamesClasses) {
  prepare("Ours", Side::p1, 20);
  std::istringstream entries(run({"jar", "tf", "data/ai/Ours.jar"}).out);
  for (std::string entry; entries >> entry;)
    EXPECT_THAT(entry, testing::MatchesRegex("Ours.class|META-INF/.*|icebreaker/.*"));
  EXPECT_THAT(run({"javap", "-v", "-cp", "data/ai/Ours.jar", "Ours", "icebreaker.Bot"}).out,
              testing::ContainsRegex("major version: 52.*major version: 52"));
  std::istringstream exported(
      run({"nm", "-D", "--defined-only", "-j", resource("libicebreaker.so")}).out);
  for (std::string symbol; exported >> symbol;)
    EXPECT_THAT(symbol, testing::MatchesRegex("(Java_)?icebreaker_.*"));
}

TEST_F(Bridge, ThePortableLibraryNeedsOnlyAnOldGlibc) {
  const fs::path library = resource("portable/libicebreaker.so");
  SKIP_UNLESS(fs::exists(library), "needs the portable-linux target");
  EXPECT_THAT(portability_problems({"Icebreaker", find_profiles("icebreaker")}),
              Not(testing::Contains(HasSubstr("glibc"))));
  const Words needed = values_after(run({"objdump", "-p", library}).out, "NEEDED");
  EXPECT_THAT(needed,
              AllOf(Not(testing::IsEmpty()),
                    testing::IsSubsetOf({"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"})));
}

}  // namespace
}  // namespace icebreaker
