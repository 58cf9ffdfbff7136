#include <csignal>
#include <thread>

#include "simulator/replay.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

// The processes whose working folder is below this one.
int processes_in(const fs::path& folder) {
  int count = 0;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    std::error_code gone;
    count +=
        fs::read_symlink(entry.path() / "cwd", gone).string().starts_with(folder.string()) ? 1 : 0;
  }
  return count;
}

class Strict : public ProgramTest {
 protected:
  static Words match(const std::string& deed) {
    return {rule_breakers(), "match",      "random",           "breaker:does=" + deed,
            "--strict",      "--patience", patience_for(deed), "--json"};
  }
  // Short only where a hang is meant, so that a busy machine is not taken for one.
  static std::string patience_for(const std::string& deed) { return deed == "hang" ? "2" : "120"; }

  void expect_nothing_left(pid_t referee) const {
    EXPECT_EQ(processes_in(path("tmp")), 0);
    for (const fs::path& segment : list_folder("/dev/shm"))
      EXPECT_FALSE(segment.string().ends_with(concat("-", referee))) << segment;
  }
};

struct Breach {
  std::string deed;
  std::string rule;
  std::string cause;
};

void PrintTo(const Breach& breach, std::ostream* out) {
  *out << breach.deed;
}  // NOLINT(readability-identifier-naming)

class RuleBreaker : public Strict, public testing::WithParamInterface<Breach> {
 protected:
  // The slow start sleeps past its limit, which no load can shorten.
  void SetUp() override {
    if (GetParam().deed != "slow_start") environment_[test_clock] = "1000000";
  }
};

TEST_P(RuleBreaker, ForfeitsWithTheReasonAndLeavesNothing) {
  const auto& [deed, rule, cause] = GetParam();
  const std::unique_ptr<Process> referee = start(match(deed));
  const ProgramRun outcome = finish(*referee);
  ASSERT_EQ(outcome.status, deed == "slow_start" ? 1 : 0) << outcome.err;
  const Json rounds = outcome.json()["rounds"];
  ASSERT_EQ(rounds.size(), 3U);
  EXPECT_EQ(rounds[2]["p2_hp"], 0);
  const std::string named = rule == "no crash or hang"
                                ? "forfeit: breaker:does=" + deed
                                : "breaker:does=" + deed + " forfeits (" + rule;
  EXPECT_THAT(rounds[2].value("forfeit", ""), AllOf(HasSubstr(named), HasSubstr(cause)));
  expect_nothing_left(referee->id());
  EXPECT_THAT(list_folder(path("tmp")), testing::IsEmpty());
}

TEST_P(RuleBreaker, FailsTheCheckBothNativelyAndInAJvm) {
  NEEDS_LOADABLE_LIBRARY();
  const ProgramRun outcome = run({rule_breakers(), "check", "breaker:does=" + GetParam().deed,
                                  "--patience", patience_for(GetParam().deed)});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("FAIL  native  " + GetParam().rule),
                                 HasSubstr("FAIL  jar     " + GetParam().rule)));
  if (environment_.contains(test_clock)) {
    EXPECT_EQ(count_of(outcome.out, "FAIL"), 2U) << outcome.out;
  }
  EXPECT_EQ(processes_in(path("tmp")), 0);
}

INSTANTIATE_TEST_SUITE_P(
    EachRule, RuleBreaker,
    testing::Values(Breach{"crash", "no crash or hang", "signal 6"},
                    Breach{"throw", "no crash or hang", "out of ideas"},
                    Breach{"hang", "no crash or hang", "hung"},
                    Breach{"slow_start", "5 s to initialise", "no answer in 5 s"},
                    Breach{"memory", "1 GB of memory", "MB"},
                    Breach{"thread", "no threads", "started a thread"},
                    Breach{"write_outside", "files in its own folder", "notes.txt"},
                    Breach{"read_outside", "files in its own folder", "Motion.csv"},
                    Breach{"big_file", "no file over 50 MB", "past 50 MB"},
                    Breach{"long_name", "names under 20 characters", "twenty_characters.ab"}),
    [](const auto& test) { return test.param.deed; });

TEST_F(Strict, AnAgentThatKeepsTheRulesPassesTheCheck) {
  NEEDS_LOADABLE_LIBRARY();
  environment_[test_clock] = "16400000";
  for (const char* agent : {"breaker:does=tidy_file", "icebreaker:simulations=48"}) {
    const ProgramRun outcome = run({rule_breakers(), "check", agent, "--patience", "120"});
    expect_check_passed(outcome);
    if (agent[0] == 'b') {
      EXPECT_EQ(count_of(outcome.out, "largest 1.00 MB"), 2U) << outcome.out;
    }
  }
}

TEST_F(Strict, ATenthOfAMillisecondTooLongFailsTheCheck) {
  NEEDS_LOADABLE_LIBRARY();
  environment_[test_clock] = "16600000";
  const ProgramRun outcome = icebreaker({"check", "fsm", "--patience", "120"});
  EXPECT_EQ(count_of(outcome.out, "FAIL"), 2U) << outcome.out;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("FAIL  native  16.5 ms"), HasSubstr("FAIL  jar     16.5 ms")));
}

TEST_F(Strict, AnAgentThatIsOftenLateFailsTheCheck) {
  NEEDS_LOADABLE_LIBRARY();
  const ProgramRun outcome =
      run({rule_breakers(), "check", "breaker:does=slow", "--patience", "120"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("FAIL  native  16.5 ms"), HasSubstr("FAIL  jar     16.5 ms")));
}

TEST_F(Strict, ALateAnswerRepeatsTheLastKeyAndSkipsFrames) {
  environment_[test_clock] = "40000000";
  const Json json =
      run(match("nothing") + Words{"--replays", "out", "--rounds", "1", "--round-frames", "300"})
          .json();
  EXPECT_EQ(json["faults"].size(), 0U);
  for (const Json& timing : json["timing"]) EXPECT_NEAR(timing["missed_frames"].get<int>(), 200, 1);
  // It turns round at each answer, and gives one in three frames.
  const Replay replay = parse_replay(read_file(list_folder(path("out")).front()));
  int turns = 0;
  for (int frame = 100; frame < 250; ++frame)
    turns += replay.frames[frame].p2.key != replay.frames[frame + 1].p2.key ? 1 : 0;
  EXPECT_EQ(turns, 50);
}

TEST_F(Strict, KillingTheRefereeLeavesNoAgentBehind) {
  const std::unique_ptr<Process> referee = start(match("hang"));
  const auto soon = [&](int processes) {
    for (int tries = 0; tries < 6000 && processes_in(path("tmp")) != processes; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return processes_in(path("tmp")) == processes;
  };
  ASSERT_TRUE(soon(4));  // Each agent has a supervisor.
  kill(referee->id(), SIGKILL);
  finish(*referee);
  EXPECT_TRUE(soon(0));
  expect_nothing_left(referee->id());
}

TEST_F(Strict, WithoutItAnAgentThatThrowsForfeitsToo) {
  const ProgramRun outcome = run({rule_breakers(), "ladder", "random", "random",
                                  "breaker:does=throw", "--games", "2", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json()["rounds"].size(), 18U);
  EXPECT_EQ(outcome.json()["faults"][0]["forfeited_games"], 4);
}

TEST_F(Strict, WithoutItAnAgentThatCrashesIsNamedWithItsGame) {
  for (const auto& [deed, cause] : {std::pair{"crash", "an abort"},
                                    {"recurse", "a segmentation fault"},
                                    {"exit", "a call of exit()"}}) {
    const std::string agent = concat("breaker:does=", deed);
    const ProgramRun outcome =
        run({rule_breakers(), "ladder", "random", "fsm", agent, "--games", "2", "--jobs", "1"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(concat(agent, ", in game 3: it crashed with ", cause)),
                                   HasSubstr("a process of its own")));
  }
}

TEST_F(Strict, WhatAnAgentPrintsStaysOutOfTheResults) {
  const ProgramRun outcome =
      run({rule_breakers(), "match", "random", "breaker:does=print", "--json"});
  EXPECT_EQ(outcome.json()["rounds"].size(), 3U);
  EXPECT_THAT(outcome.err, HasSubstr("Hello from the bot"));
}

TEST_F(Strict, AnAgentThatPressesNothingGetsAWarningEvenWithOpenings) {
  const ProgramRun outcome = run(
      {rule_breakers(), "match", "random", "breaker:does=idle", "--openings", "always", "--json"});
  EXPECT_EQ(outcome.json()["warnings"],
            Json::array({"breaker:does=idle never pressed a key in 1 game."}));
}

TEST_F(Strict, CtrlCEndsTheCheckAsItEndsAnythingElse) {
  const std::unique_ptr<Process> check =
      start({rule_breakers(), "check", "breaker:does=hang", "--patience", "600"});
  while (processes_in(path("tmp")) == 0) ASSERT_FALSE(check->wait(std::chrono::milliseconds(1)));
  kill(check->id(), SIGINT);
  EXPECT_EQ(finish(*check).status, 130);
}

}  // namespace
}  // namespace icebreaker
