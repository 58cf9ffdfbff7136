#include "harness/base/archive/archive.hpp"
#include "simulator/batch/instruction_set.hpp"
#include "simulator/replay.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

using CommandLine = ProgramTest;

TEST_F(CommandLine, AMatchSwapsSidesAndItsReplaysVerify) {
  const Json rounds = json_of({"match", "mcts:playouts=30", "random", "--games", "2", "--character",
                               "berg", "--replays", "out"})["rounds"];
  ASSERT_EQ(rounds.size(), 6U);
  EXPECT_EQ(rounds[2]["p1"], "mcts:playouts=30");
  EXPECT_EQ(rounds[3]["p2"], "mcts:playouts=30");
  const int frames = rounds[0]["frames"].get<int>() + rounds[1]["frames"].get<int>() +
                     rounds[2]["frames"].get<int>();
  const std::vector<fs::path> files = list_folder(path("out"));
  ASSERT_EQ(files.size(), 2U);
  const ProgramRun verified = icebreaker({"replay", "verify", files[0], files[1]});
  EXPECT_EQ(verified.status, 0);
  EXPECT_THAT(verified.out,
              HasSubstr(concat(frames, " frames match (BERG against BERG, 3 rounds)")));
  EXPECT_THAT(list_folder(path("tmp")), testing::IsEmpty());
  EXPECT_FALSE(fs::exists(path("runs")));
}

TEST_F(CommandLine, RebalancedReplaysComeWithTheirCharacters) {
  json_of({"match", "random", "random", "--rebalance", "5", "--replays", "out"});
  const std::string file = list_folder(path("out")).front();
  EXPECT_EQ(icebreaker({"replay", "verify", file}).status, 1);
  EXPECT_EQ(icebreaker({"replay", "verify", file, "--characters", "out/characters"}).status, 0);
}

TEST_F(CommandLine, BadInputIsNamedAndExitsWithTwo) {
  write_file(path("mine/HERO/gSetting.txt"), "400,300\n200,0\n");
  write_file(path("mine/HERO/Motion.csv"), "motionName,frameNumber\n");
  const std::vector<std::pair<Words, std::string>> cases{
      {{"match", "random", "randon"}, "Did you mean 'random'?"},
      {{"match", "random", "mcts:speed=1"}, "no parameter 'speed'"},
      {{"match", "random", "gone.json"}, "Cannot read gone.json"},
      {{"match", "random", "jar:MctsAi"}, "Set FIGHTINGICE_HOME"},
      {{"match", "random", "random", "--characters", "mine"}, "mine/HERO/Motion.csv, line 1"},
      {{"match", "random", "random", "--characters", "nowhere"}, "nowhere holds no character"},
      {{"match", "random", "random", "--character", "FLO"}, "Did you mean 'FLOE'?"},
      {{"match", "random", "random", "--games", "0"}, "--games"},
      {{"match", "random", "random", "--seed", "-1"}, "--seed"},
      {{"match", "random"}, "agents"},
      {{"ladder", "--gmaes", "2"}, "Did you mean '--games'?"},
      {{"train", "ppo", "--step", "2"}, "Did you mean '--steps'?"},
      {{"ladder", "bots/MyBto"}, "no folder bots/MyBto"},
      {{"lader"}, "Did you mean 'ladder'?"},
      {{"compare", "random", "random", "--elo1", "-5"}, "--elo0"},
      {{"replay", "verify", "gone.dat"}, "gone.dat"},
      {{"package", "--out", "out", "--name", "../Up"}, "cannot name a bot"},
  };
  for (const auto& [arguments, message] : cases) {
    const ProgramRun outcome = icebreaker(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST_F(CommandLine, EveryCommandHasHelpWithAnExample) {
  for (const Words& command : std::vector<Words>{{"match"},
                                                 {"ladder"},
                                                 {"league"},
                                                 {"compare"},
                                                 {"replay", "verify"},
                                                 {"replay", "view"},
                                                 {"package"},
                                                 {"check"},
                                                 {"agents"},
                                                 {"new"},
                                                 {"tune"},
                                                 {"train", "ppo"},
                                                 {"train", "sac"},
                                                 {"train", "research"},
                                                 {"character", "show"},
                                                 {"character", "check"},
                                                 {"bench"}}) {
    EXPECT_THAT(icebreaker(command + Words{"--help"}).out,
                HasSubstr("Example: icebreaker " + command.front()));
  }
  EXPECT_THAT(icebreaker({"agents"}).out,
              AllOf(HasSubstr("sample-mcts"), HasSubstr("simulations")));
}

// The signature changes only if the rules, the rollouts or FLOE do.
TEST_F(CommandLine, BenchGivesBothSpeedsAndTheSameSignature) {
  const Json bench = json_of({"bench", "--seconds", "0.01"});
  EXPECT_GT(bench["scalar_frames_per_second"], 0);
  EXPECT_GT(bench["batch_frames_per_second"], 0);
  EXPECT_EQ(bench["signature"], 4218878792U);
  EXPECT_GT(bench["search"]["rollouts_per_second"], 0);
  EXPECT_GT(bench["search"]["evaluations_per_second"], 0);
  EXPECT_GT(bench["network"][bench["instruction_set"].get<std::string>()]["share_of_peak"], 0);
  EXPECT_EQ(bench["environments"].size(), 4U);
  EXPECT_GT(bench["environments"][3]["frames_per_second"], 0);
  EXPECT_GT(bench["environments"][3]["two_threads_frames_per_second"], 0);
  EXPECT_GT(bench["trainer"]["two_threads_steps_per_second"], 0);
  // At least the champion's 113,000 slopes, and its two Gram matrices on each of Muon's four
  // rounds.
  EXPECT_GT(bench["trainers"][1]["bytes_per_update"], 4 * (113'000 + 4 * (245 * 245 + 160 * 160)));
  EXPECT_THAT(bench["trainers"][1]["serial_share"].get<double>(),
              AllOf(testing::Gt(0), testing::Lt(1)));
}

TEST_F(CommandLine, BenchTakesACharacterByItsPath) {
  fs::copy(source_path("simulator/characters/BERG"), path("MINE"));
  EXPECT_EQ(json_of({"bench", "--seconds", "0.01", "--character", "./MINE"})["character"], "MINE");
}

TEST_F(CommandLine, ASeedGivesTheSameGameOnEveryInstructionSet) {
  const Words match{"match", "icebreaker:simulations=64", "ppo", "--round-frames", "400", "--json"};
  const auto held_to = [&](std::string_view set) {
    return run(Words{"env", concat("ICEBREAKER_MAX_ISA=", set), program()} + match);
  };
  const Json rounds = held_to("").json()["rounds"];
  for (const InstructionSet set : supported_instruction_sets())
    EXPECT_EQ(held_to(name_of(set)).json()["rounds"], rounds) << name_of(set);
  EXPECT_THAT(held_to("avx3").err, AllOf(HasSubstr("ICEBREAKER_MAX_ISA"), HasSubstr("avx512")));
}

TEST_F(CommandLine, CompareHasThreeOutcomes) {
  const auto outcome = [&](const std::string& fresh, const std::string& old,
                           const std::string& games) {
    return json_of({"compare", fresh, old, "--elo1", "200", "--games", games})["outcome"];
  };
  EXPECT_EQ(outcome("mcts:playouts=40", "random", "100"), "better");
  EXPECT_EQ(outcome("random", "random", "100"), "not better");
  EXPECT_EQ(outcome("random", "random", "2"), "inconclusive");
}

TEST_F(CommandLine, ALeagueRunsToItsTableAndWritesPointLogs) {
  const ProgramRun league = icebreaker({"league", "random", "mcts:playouts=40", "--character",
                                        "BERG", "--against", "random", "--out", "out"});
  ASSERT_EQ(league.status, 0) << league.err;
  EXPECT_THAT(league.out, testing::ContainsRegex("Overall\n[^\n]*\n  1 +mcts:playouts=40 +50 "));
  const std::vector<fs::path> logs = list_folder(path("out/log/point"));
  ASSERT_EQ(logs.size(), 22U);
  EXPECT_THAT(read_file(logs[0]).text, testing::MatchesRegex("([123],[0-9]+,[0-9]+,[0-9]+\n){3}"));
  EXPECT_EQ(list_folder(path("out/replays")).size(), 22U);
}

TEST_F(CommandLine, PackageWritesAJarItsDataAndTheSubmission) {
  NEEDS_LOADABLE_LIBRARY();
  ASSERT_EQ(
      icebreaker({"package", "--out", "my game", "--agent", "mcts:playouts=77", "--name", "Mine"})
          .status,
      0);
  EXPECT_THAT(contents("my game/data/aiData/Mine/default.json"), HasSubstr("\"playouts\": 77"));
  EXPECT_THAT(
      run({"jar", "tf", "my game/Mine.zip"}).out,
      AllOf(HasSubstr("Mine/README.md\n"), HasSubstr("Mine/NOTICES.txt\n"),
            HasSubstr("Mine/data/ai/Mine.jar\n"), HasSubstr("Mine/data/aiData/Mine/default.json\n"),
            HasSubstr("Mine/source/simulator/step.cpp\n"), HasSubstr("Mine/source/run\n")));
  EXPECT_THAT(
      zip_entry(path("my game/data/ai/Mine.jar"), "META-INF/NOTICES.txt").value_or(""),
      AllOf(HasSubstr("Boost Software License"), HasSubstr("Niels Lohmann"), HasSubstr("Highway")));

  make_folder(path("tuned"));
  for (const char* name : {"tuned/default.json", "tuned/ZEN-speed.json"})
    fs::copy_file(path("my game/data/aiData/Mine/default.json"), path(name));
  ASSERT_EQ(
      icebreaker({"package", "--out", "my game", "--profiles", "tuned", "--name", "Mine"}).status,
      0);
  EXPECT_TRUE(fs::exists(path("my game/data/aiData/Mine/ZEN-speed.json")));

  // The old agent's profile must not outrank the new agent, nor be lost.
  EXPECT_THAT(
      icebreaker({"package", "--out", "my game", "--agent", "random", "--name", "Mine"}).err,
      HasSubstr("as ZEN-speed.bak"));
  EXPECT_FALSE(fs::exists(path("my game/data/aiData/Mine/ZEN-speed.json")));
  EXPECT_THAT(contents("my game/data/aiData/Mine/ZEN-speed.bak"), HasSubstr("77"));

  fs::copy_file(path("tuned/default.json"), path("tuned/ZEN.json"));
  EXPECT_THAT(icebreaker({"package", "--out", "my game", "--profiles", "tuned"}).err,
              HasSubstr("No game would use tuned/ZEN.json"));
  write_file(path("my game/data/ai/Thunder.jar"), "theirs");
  EXPECT_EQ(icebreaker({"package", "--out", "my game", "--name", "Thunder"}).status, 2);
  EXPECT_EQ(contents("my game/data/ai/Thunder.jar"), "theirs");
}

TEST_F(CommandLine, UsersReplaysGiveTheRightResults) {
  NEEDS_REFERENCE();
  const auto expect = [&](const std::string& file, const Words& options, int status,
                          const auto& message, const char* characters = "characters/official") {
    const ProgramRun outcome =
        icebreaker(Words{"replay", "verify", reference_folder() / "users/replays" / file,
                         "--characters", reference_folder() / characters} +
                   options);
    EXPECT_EQ(outcome.status, status) << file;
    EXPECT_THAT(outcome.out + outcome.err, message);
  };
  expect("cut_short.dat", {}, 0,
         AllOf(HasSubstr("4782 frames match"), HasSubstr("last round is unfinished")));
  expect("header_only.dat", {}, 0, HasSubstr("no frames"));
  expect("time_mode.dat", {}, 0, AllOf(HasSubstr("445 frames match"), HasSubstr("time mode")));
  expect("unknown_character.dat", {}, 0, HasSubstr("3615 frames match (ZEN against ZEN"));
  Replay unnamed = parse_replay(
      read_file(list_folder(reference_folder() / "replays/official").back(), max_replay_bytes));
  const std::string names = concat("match (", listed_characters[unnamed.characters.p1], " against ",
                                   listed_characters[unnamed.characters.p2]);
  unnamed.characters = {unlisted_character, unlisted_character};
  write_file(path("unnamed.dat"), replay_bytes(unnamed));
  expect(path("unnamed.dat").c_str(), {}, 0, HasSubstr(names));
  EXPECT_THAT(
      icebreaker({"replay", "verify", reference_folder() / "users/replays/unknown_character.dat"})
          .err,
      HasSubstr("Say which with --character"));
  expect("unknown_character.dat", {"--character", "ZEN"}, 0, HasSubstr("3615 frames match"));
  expect("version_4.30.dat", {}, 1,
         AllOf(HasSubstr("frame 374"), HasSubstr("P2's energy"),
               HasSubstr("character data may differ")));
  expect("version_4.30.dat", {}, 0, HasSubstr("10800 frames match"), "users/characters/older");
  expect("version_7.0.dat", {}, 0, HasSubstr("10707 frames match"));
  expect("engine_2015.dat", {}, 1, AllOf(HasSubstr("frame 0"), HasSubstr("start position")));
}

}  // namespace
}  // namespace icebreaker
