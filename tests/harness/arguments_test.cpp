// Arguments and surroundings as people really have them.
#include <csignal>

#include "harness/base/archive/archive.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/entry/package.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/journal.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Arguments : public ProgramTest {
 protected:
  std::string characters_played(const Words& arguments) {
    std::string names;
    const Json json = json_of(arguments);
    for (const Json& round : json["rounds"]) {
      if (round["round"] == 1 && round["game"].get<int>() % 2 == 1)
        names += round["character"].get<std::string>() + " ";
    }
    return names;
  }
};

TEST_F(Arguments, AFlagBeatsAVariable) {
  copy_character("FLOE", "first/data/characters/ONE");
  copy_character("FLOE", "second/data/characters/TWO");
  const Words match{"env", "FIGHTINGICE_HOME=first", program(), "match", "random", "fsm"};
  EXPECT_THAT(run(match).out, HasSubstr("ONE"));
  EXPECT_THAT(run(match + Words{"--ice", "second"}).out, HasSubstr("TWO"));
  for (const Words& more : {Words{}, Words{"--characters", "second/data/characters"}}) {
    const ProgramRun outcome = run(match + Words{"--ice", "nowhere"} + more);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("nowhere"));
  }
}

TEST_F(Arguments, CharactersComeInAListInWordsOrByPath) {
  copy_character("BERG", "my,chars/HERO");
  EXPECT_EQ(
      characters_played({"match", "random", "fsm", "--games", "4", "--character", "SLEET", "berg"}),
      "SLEET BERG ");
  EXPECT_EQ(
      characters_played({"ladder", "--games", "4", "--character=SLEET", "FLOE", "random", "fsm"}),
      "SLEET FLOE ");
  EXPECT_EQ(characters_played({"match", "--character", "BERG", "random", "fsm"}), "BERG ");
  EXPECT_EQ(characters_played({"match", "random", "fsm", "--games", "4", "--character",
                               "my,chars/HERO/", "FLOE", "--replays", "out"}),
            "HERO FLOE ");
  EXPECT_THAT(icebreaker({"replay", "verify", "--character", "my,chars/HERO",
                          list_folder(path("out")).front()})
                  .out,
              HasSubstr("match (HERO against HERO"));

  copy_character("BERG", "edited/FLOE");
  const auto first_round = [&](const char* character) {
    return json_of({"match", "random", "fsm", "--character", character})["rounds"][0]["frames"];
  };
  EXPECT_EQ(first_round("edited/FLOE"), first_round("BERG"));
  copy_character("BERG", "more/HERO");
  EXPECT_THAT(
      icebreaker({"match", "random", "fsm", "--character", "more/HERO", "my,chars/HERO"}).err,
      HasSubstr("both called HERO"));
}

TEST_F(Arguments, AnAgentsPathMayHoldAColonOrAComma) {
  const std::string folder = "12:30/lr=1,seed=2";
  write_file(path(folder) / "my.json", profile_text({{"mcts", {}}}));
  fs::copy_file(resource("aiData/ppo/ppo.net"), path(folder) / "my.net");
  const auto frames = [&](const std::string& agent) {
    return json_of({"match", agent, "random"})["rounds"][0]["frames"];
  };
  EXPECT_EQ(frames(folder + "/my.json:playouts=9,expansion=2"),
            frames("mcts:playouts=9,expansion=2"));
  EXPECT_EQ(frames("ppo:weights=" + folder + "/my.net,temperature=0"), frames("ppo:temperature=0"));
}

TEST_F(Arguments, OtherFilesInAProfileFolderAreNoTrouble) {
  write_file(path("mine/default.json"), profile_text({{"fsm", {}}}));
  write_file(path("mine/results.json"), std::string(3 << 20, ' '));
  write_file(path("mine/._FLOE-std.json"), std::string("\0\5\26\7", 4));
  make_folder(path("mine/old.json"));
  EXPECT_EQ(json_of({"match", "mine", "random"})["rounds"].size(), 3U);
}

TEST_F(Arguments, AnEngineThatCannotPlayTheGameIsRefusedBeforeAnyGame) {
  write_file(path("game/data/ai/Idle.jar"), "");
  copy_character("FLOE", "game/data/characters/ZEN");
  for (const auto& [entry, version, rules] :
       {std::tuple{"aiinterface/AIInterface.class", "4.30", "4.50"},
        {"grpc/GrpcServer.class", "6.x", "7.1"},
        {"service/SocketServer.class", "7.0", "7.1"}}) {
    write_zip(path("game/FightingICE.jar"), {{entry, "-"}});
    const ProgramRun outcome = icebreaker(
        {"match", "random", "jar:Idle", "--ice", "game", "--out", "out", "--rules", rules});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(concat("holds FightingICE ", version)));
    EXPECT_FALSE(fs::exists(path("out")));
  }
}

TEST_F(Arguments, AServerThatLoadsPicturesSaysWhichAreMissing) {
  copy_character("FLOE", "game/data/characters/ZEN");
  write_zip(path("game/FightingICE.jar"), {{"struct/AudioData.class", "-"}});
  make_folder(path("game/data/graphics"));
  const ProgramRun outcome = icebreaker({"match", "random", "fsm", "--official", "--ice", "game"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("has no data/sounds"));
}

TEST_F(Arguments, SlurmAloneNeedsNoMpi) {
  environment_["SLURM_STEP_NUM_TASKS"] = "4";
  EXPECT_EQ(icebreaker({"--help"}).status, 0);
  EXPECT_EQ(icebreaker({"agents"}).err, "");
  const ProgramRun outcome = icebreaker({"match", "random", "fsm"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("no MPI connects these 4 tasks"));
}

TEST_F(Arguments, UnderMpiOnlyTheFirstRankAnswersAndBindingIsNoticed) {
  SKIP_UNLESS(ICEBREAKER_TEST_MPI, "needs a build with MPI");
  EXPECT_EQ(run(on_two_ranks() + Words{"--version"}).out, icebreaker({"--version"}).out);
  EXPECT_EQ(run(on_two_ranks() + Words{"agents"}).out, icebreaker({"agents"}).out);
  EXPECT_THAT(run(on_two_ranks() + Words{"match", "random", "fsm", "--jobs", "1024"}).err,
              HasSubstr("--bind-to none"));
}

TEST_F(Arguments, RunWaitsForAnotherAptGet) {
  write_file(path("bin/apt-get"), R"(#!/bin/sh
echo "$1" >> calls
[ "$1" = update ] && [ ! -f freed ] && touch freed && echo "E: Could not get lock /var/lib/apt/lists/lock" >&2 && exit 100
[ "$1" = update ] || { echo "E: Unable to locate package" >&2; exit 100; })");
  write_file(path("bin/sudo"), "#!/bin/sh\nexec \"$@\"");
  for (const char* tool : {"bin/apt-get", "bin/sudo"})
    fs::permissions(path(tool), fs::perms::owner_all);
  const ProgramRun outcome =
      run({"bash", "-c", "PATH=$PWD/bin:$PATH; source \"$1\"; apt_install nothing", "bash",
           source_path("cmake/install.sh")});
  EXPECT_EQ(contents("calls"), "update\nupdate\ninstall\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out + outcome.err,
              AllOf(HasSubstr("Waiting for another apt-get"), HasSubstr("Unable to locate")));
}

// In a process of its own, since Ctrl-C cannot be taken back.
TEST_F(Arguments, CtrlCIsHeardWhileAJournalIsReadOrABotIsPackaged) {
  const Journal journal(path(), {.games = {GameSpec()}});
  const auto after_ctrl_c = [](const std::function<void()>& work) {
    catch_interrupts();
    std::raise(SIGINT);
    try {
      work();
    } catch (const Interrupted&) {
      std::_Exit(130);
    }
  };
  EXPECT_EXIT(after_ctrl_c([&] { static_cast<void>(journal.has_games()); }),
              testing::ExitedWithCode(130), "");
  NEEDS_LOADABLE_LIBRARY();
  EXPECT_EXIT(after_ctrl_c([&] {
                install_bot({"Mine", find_profiles("fsm")}, path());
              }),
              testing::ExitedWithCode(130), "");
  EXPECT_FALSE(fs::exists(path("data/ai/Mine.jar")));
}

TEST_F(Arguments, AFolderHereThatAKnownNameHidesIsPointedOut) {
  write_character(path(), bundled("FLOE"));
  write_file(path("fsm/default.json"),
             R"({"format": "icebreaker-profile", "version": 1, "agent": "fsm"})");
  EXPECT_THAT(icebreaker({"character", "check", "FLOE"}).err, HasSubstr("write ./FLOE"));
  EXPECT_THAT(json_text(json_of({"match", "fsm", "random"})["warnings"]), HasSubstr("write ./fsm"));
  EXPECT_THAT(icebreaker({"match", "fsm", "random", "--character", "./FLOE", "FLOE"}).err,
              HasSubstr("both called FLOE"));
}

TEST_F(Arguments, AMistypedCharacterIsNotTakenForAnAgent) {
  EXPECT_THAT(icebreaker({"match", "fsm", "random", "--character", "FLOE", "BREG"}).err,
              HasSubstr("no character 'BREG'"));
  EXPECT_EQ(icebreaker({"match", "--character", "FLOE", "FSM", "random"}).status, 0);
}

}  // namespace
}  // namespace icebreaker
