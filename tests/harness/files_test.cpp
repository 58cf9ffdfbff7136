// No command loses a file of the user's, or leaves one of its own lying about.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "harness/base/archive/archive.hpp"
#include "harness/base/support/timeout.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

using Files = ProgramTest;

TEST_F(Files, ALinkIsFollowedAndAPipeIsWrittenTo) {
  const std::string replay = source_path("tests/simulator/replays/FLOE.dat");
  make_folder(path("site"));
  fs::create_symlink("site/page.html", path("link.html"));
  ASSERT_EQ(icebreaker({"replay", "view", replay, "--out", "link.html"}).status, 0);
  EXPECT_TRUE(fs::is_symlink(path("link.html")));
  EXPECT_THAT(contents("site/page.html"), HasSubstr("<html"));

  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  const Descriptor reader(open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK), "pipe");
  write_file(path("pipe"), "hello");
  EXPECT_TRUE(fs::is_fifo(path("pipe")));
  EXPECT_EQ(reader.read(5, std::chrono::minutes(1)), "hello");
}

TEST_F(Files, APrivateFileStaysPrivate) {
  write_file(path("mine"), "first");
  fs::permissions(path("mine"), fs::perms::owner_read | fs::perms::owner_write);
  write_file(path("mine"), "second");
  EXPECT_EQ(fs::status(path("mine")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Files, TheUsersCharactersAreNotReplacedByRebalancedOnes) {
  copy_character("FLOE", "characters/FLOE");
  const std::string motions = contents("characters/FLOE/Motion.csv");
  const ProgramRun outcome = icebreaker({"match", "random", "fsm", "--characters", "characters",
                                         "--rebalance", "1", "--replays", "."});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("characters/FLOE/Motion.csv holds other data"));
  EXPECT_EQ(icebreaker({"replay", "view", source_path("tests/simulator/replays/FLOE.dat"),
                        "--characters", "characters", "--out", "characters/FLOE/Motion.csv"})
                .status,
            2);
  EXPECT_EQ(contents("characters/FLOE/Motion.csv"), motions);
}

TEST_F(Files, APageOfTheUsersOwnIsNotReplaced) {
  fs::copy_file(source_path("tests/simulator/replays/FLOE.dat"), path("report.dat"));
  write_file(path("report.html"), "mine");
  for (const Words& command :
       {Words{"match", "random", "fsm", "--out", "."}, Words{"replay", "view", "report.dat"}})
    EXPECT_THAT(icebreaker(command).err, HasSubstr("Icebreaker did not write it"));
  EXPECT_EQ(contents("report.html"), "mine");
}

TEST_F(Files, RunsThatShareAReplayFolderKeepAllTheirGames) {
  const auto match = [&](const std::string& seed) {
    return json_of(
        {"match", "random", "fsm", "--seed", seed, "--replays", "all", "--out", seed})["warnings"];
  };
  match("1");
  const fs::path first = list_folder(path("all")).at(0);
  const std::string bytes = contents(first);
  for (const char* seed : {"2", "1", "2"}) EXPECT_EQ(match(seed), Json::array());
  const std::vector<fs::path> files = list_folder(path("all"));
  ASSERT_EQ(files.size(), 2U);
  EXPECT_TRUE(contents(first) == bytes);
  EXPECT_THAT(contents("2/report.html"), HasSubstr(files[1].filename().string()));
}

TEST_F(Files, AClosedStreamGoesIntoNoFile) {
  const Words match{"sh", program(), "match", "random", "fsm", "--out", "out"};
  const ProgramRun closed = run(Words{"sh", "-c", "exec \"$@\" >&-"} + match);
  EXPECT_EQ(closed.status, 2);
  EXPECT_THAT(closed.err, HasSubstr("Standard output is closed"));
  EXPECT_EQ(run(Words{"sh", "-c", "exec \"$@\" 2>&- <&-"} + match).status, 0);
  EXPECT_EQ(count_of(contents("out/journal.jsonl"), "\n"), 2U);
}

TEST_F(Files, PackagingAgainKeepsWhatTheUserChanged) {
  NEEDS_LOADABLE_LIBRARY();
  const Words package{"package", "--agent", "utility", "--name", "Mine", "--out", "."};
  ASSERT_EQ(icebreaker(package).status, 0);
  EXPECT_THAT(icebreaker(package).err, Not(HasSubstr("Kept")));
  const fs::path rules =
      path("data/aiData/Mine") /
      string_in(Json::parse(contents("data/aiData/Mine/default.json"))["parameters"], "rules");
  write_file(rules, "my rules");
  write_file(path("Mine/README.md"), "our team");
  ASSERT_EQ(run({"jar", "uf", "Mine.zip", "Mine/README.md"}).status, 0);
  ASSERT_EQ(icebreaker(package).status, 0);
  EXPECT_EQ(contents(fs::path(rules).replace_extension(".bak")), "my rules");
  EXPECT_EQ(zip_entry(path("Mine.bak"), "Mine/README.md"), "our team");
}

TEST_F(Files, ALaterRunClearsWhatAKilledOneLeftAndNothingElse) {
  make_folder(path("tmp/icebreaker-master"));
  const std::unique_ptr<Process> killed =
      start({program(), "match", "random", "random", "--games", "100000000"});
  while (list_folder(path("tmp")).size() < 3 && !killed->wait({}))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  icebreaker({"agents"});
  EXPECT_EQ(list_folder(path("tmp")).size(), 3U) << "it is still running";
  kill(killed->id(), SIGKILL);
  finish(*killed);
  icebreaker({"agents"});
  EXPECT_EQ(list_folder(path("tmp")), std::vector{path("tmp/icebreaker-master")});

  write_file(path(concat("data/ai/.icebreaker-", getuid(), ".tmp")), "half of a long jar");
  write_file(path("data/ai/Mine.jar"), "whole");
  EXPECT_EQ(list_folder(path("data/ai")).size(), 1U);
  EXPECT_EQ(contents("data/ai/Mine.jar"), "whole");
}

TEST(Timeout, StandsStillWhileTheJobIsSuspended) {
  using namespace std::chrono_literals;
  Timeout timeout;
  const auto start = Timeout::Clock::now();
  const auto before = timeout.elapsed(start);
  EXPECT_EQ(timeout.elapsed(start + 400ms) - before, 400ms);
  EXPECT_EQ(timeout.elapsed(start + 12s) - before, 400ms);
  EXPECT_EQ(timeout.elapsed(start + 12100ms) - before, 500ms);
}

TEST_F(Files, APageIsNotWrittenOverAnotherKindOfFile) {
  write_file(path("b.dat"), "mine");
  const std::string replay = source_path("tests/simulator/replays/FLOE.dat");
  EXPECT_EQ(icebreaker({"replay", "view", replay, "--character", "FLOE", "--out", "b.dat"}).status,
            2);
  EXPECT_EQ(contents("b.dat"), "mine");
}

TEST_F(Files, AFolderOnThePathIsNotTakenForAProgram) {
  make_folder(path("first/sh"));
  const std::string usual = std::getenv("PATH");
  setenv("PATH", concat(path("first").string(), ":", usual).c_str(), 1);
  const fs::path found = find_program("sh", "dash");
  setenv("PATH", usual.c_str(), 1);
  EXPECT_TRUE(fs::is_regular_file(found)) << found;
}

}  // namespace
}  // namespace icebreaker
