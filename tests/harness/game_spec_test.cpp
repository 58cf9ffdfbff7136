// --versus, --hp, --time-mode, --rounds and --round-frames, through each command that plays.
#include "harness/lineup/catalogue/game_spec.hpp"

#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/learning/training_games.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Terms : public ProgramTest {
 protected:
  static Words unlike() {
    return {"--character", "FLOE",     "--versus", "berg",           "--hp",
            "900,700",     "--rounds", "2",        "--round-frames", "300"};
  }

  // Each round's characters, by who had them.
  static std::set<std::string> parts_in(const Json& result) {
    std::set<std::string> parts;
    for (const Json& round : result.at("rounds")) {
      for (const std::string side : {"p1", "p2"})
        parts.insert(concat(string_in(round, side), " ", string_in(round, side + "_character")));
    }
    return parts;
  }

  void expect_replays_verify(const fs::path& folder, const std::string& summary,
                             const Words& options = {}) {
    Words files;
    for (const fs::path& file : list_folder(path(folder))) {
      if (file.extension() == ".dat") files.push_back(file);
    }
    ASSERT_FALSE(files.empty());
    const ProgramRun verified = icebreaker(Words{"replay", "verify"} + files + options);
    EXPECT_EQ(verified.status, 0) << verified.out << verified.err;
    EXPECT_EQ(count_of(verified.out, summary), files.size()) << verified.out;
  }
};

TEST(GameSpec, SurvivesJsonWhole) {
  const GameSpec game{{"A", "B"}, UINT64_MAX, {5, 6}, true, 7, 8};
  EXPECT_EQ(spec_from(Json::parse(json_text(spec_json(game)))), game);
  EXPECT_EQ(game.swapped().label(), "B v A");
  EXPECT_EQ(game.swapped().hp.p1, 6);
  EXPECT_EQ(terms_in(Json::object()), GameSpec());
}

TEST_F(Terms, EachAgentKeepsItsCharacterAndHpOnEitherSide) {
  const Json result = json_of(
      Words{"match", "fsm", "random", "--games", "2", "--json", "--replays", "r"} + unlike());
  EXPECT_THAT(parts_in(result), testing::ElementsAre("fsm FLOE", "random BERG"));
  ASSERT_EQ(result["rounds"].size(), 4U);
  for (const Json& round : result["rounds"]) {
    const bool fsm_is_p1 = round["p1"] == "fsm";
    EXPECT_EQ(round["frames"], 300);
    EXPECT_GT(round[fsm_is_p1 ? "p1_hp" : "p2_hp"], 700);
    EXPECT_LE(round[fsm_is_p1 ? "p2_hp" : "p1_hp"], 700);
  }
  EXPECT_EQ(result["pairings"].at(0)["character"], "FLOE v BERG");
  expect_replays_verify("r", "600 frames match");
}

TEST_F(Terms, InARoundRobinEveryonePlaysBothParts) {
  const Json ladder =
      json_of(Words{"ladder", "fsm", "random", "utility", "--games", "4", "--json"} + unlike());
  EXPECT_EQ(parts_in(ladder).size(), 6U);
  const Json gauntlet =
      json_of(Words{"ladder", "fsm", "random", "utility", "--gauntlet", "--games", "4", "--json"} +
              unlike());
  EXPECT_THAT(parts_in(gauntlet), testing::ElementsAre("fsm FLOE", "random BERG", "utility BERG"));

  const Json league =
      json_of(Words{"league", "fsm", "random", "--against", "utility", "--json"} + unlike());
  ASSERT_EQ(league["leagues"].size(), 2U);
  EXPECT_EQ(league["leagues"][0]["league"], "FLOE v BERG Standard");
  EXPECT_EQ(league["leagues"][0]["table"][0]["rounds"], 8);
  EXPECT_EQ(league["leagues"][1]["table"][0]["rounds"], 20);
  EXPECT_FALSE(parts_in(league).contains("utility FLOE"));
}

TEST_F(Terms, TimeModeIsScoredResumedAndReplayed) {
  const Words command{"ladder", "fsm",      "random", "--time-mode", "--character",
                      "BERG",   "--versus", "FLOE",   "--games",     "2",
                      "--out",  "run",      "--json"};
  const Json first = json_of(command);
  for (const Json& round : first["rounds"]) {
    EXPECT_EQ(round["frames"], 3600);
    EXPECT_LT(std::min(round["p1_hp"], round["p2_hp"]), 0);
  }
  EXPECT_FALSE(first["pairings"][0].contains("speedrun_seconds"));
  EXPECT_EQ(json_of(command)["rounds"], first["rounds"]);
  expect_replays_verify("run/replays", "time mode");
  EXPECT_THAT(contents("run/report.html"), HasSubstr("time mode"));

  const ProgramRun changed = icebreaker(command + Words{"--rounds", "5"});
  EXPECT_EQ(changed.status, 2);
  EXPECT_THAT(changed.err, HasSubstr("rounds: 3 there, 5 now"));

  const Json league =
      json_of({"league", "fsm", "random", "--time-mode", "--character", "FLOE", "--json"});
  EXPECT_EQ(league["leagues"].size(), 1U);
  EXPECT_THAT(league["warnings"].dump(), HasSubstr("no Speedrunning"));
}

TEST_F(Terms, CompareCountsPairsOfAnyLength) {
  EXPECT_EQ(json_of({"compare", "fsm", "random", "--rounds", "1", "--json"})["outcome"], "better");
}

TEST_F(Terms, AKnockOutAfterTheSpeedrunningPenaltyCountsAsThePenalty) {
  const Json result =
      json_of({"match", "fsm", "random", "--hp", "1500", "--round-frames", "54000", "--json"});
  EXPECT_GT(result["rounds"][0]["frames"], 70 * 60);
  EXPECT_LT(result["rounds"][0]["frames"], 54000);
  EXPECT_EQ(result["pairings"][0]["speedrun_seconds"]["value"], 70);
}

TEST_F(Terms, TuneAndTheStrictRefereeTakeThem) {
  const Json tuned = json_of(Words{"tune", "traits", "--profiles", "mine", "--out", "run", "--set",
                                   "generations=1,confirmation=2", "--json"} +
                             unlike());
  EXPECT_THAT(tuned["profiles"].at(0)["profile"].dump(), HasSubstr("FLOE-std.json"));
  EXPECT_THAT(contents("run/FLOE-std/journal.jsonl"),
              AllOf(HasSubstr(R"("versus":["BERG"])"), HasSubstr(",300]]")));
  EXPECT_THAT(icebreaker({"tune", "traits", "--all", "--time-mode"}).err,
              HasSubstr("no knock-outs"));
  EXPECT_EQ(
      json_of(Words{"match", "fsm", "random", "--strict", "--json"} + unlike())["rounds"].size(),
      2U);
}

TEST_F(Terms, OtherRanksPlayTheSameGames) {
  SKIP_UNLESS(ICEBREAKER_TEST_MPI != 0 && is_installed("mpirun"), "needs MPI");
  const Words command =
      Words{"match", "fsm", "random", "--games", "40", "--rebalance", "3", "--json"} + unlike();
  EXPECT_EQ(run(on_two_ranks() + command).json()["rounds"], json_of(command)["rounds"]);
}

TEST_F(Terms, MistakesAreRefused) {
  for (const Words& flags : {Words{"--hp", "0"},
                             {"--hp", "1,2,3"},
                             {"--hp", "x"},
                             {"--hp", "100", "--time-mode"},
                             {"--rounds", "0"},
                             {"--rounds", "26"},
                             {"--round-frames", "-1"},
                             {"--versus", "NOBODY"}}) {
    const ProgramRun refused = icebreaker(Words{"match", "fsm", "random"} + flags);
    EXPECT_EQ(refused.status, 2) << flags.front();
    EXPECT_THAT(refused.err, testing::AnyOf(HasSubstr(flags.front()), HasSubstr("NOBODY")));
  }
}

TEST(TrainingGames, RewardsInTimeModeAddUpToTheMargin) {
  const Matchup matchup{{bundled("FLOE"), bundled("BERG")}, {0, 0}, false, 900, 2};
  const auto policy = std::make_shared<const Policy>(*agent_named("ppo").files.at("weights"));
  const Entrant opponent = find_entrant("random", {});
  const std::array<TrainingGame, 1> orders{{{{policy, true}, {.entrant = &opponent}, matchup, 1}}};
  const Rounds rounds = play_training_games(orders).front();
  ASSERT_EQ(rounds.size(), 2U);
  for (const Trajectory& round : rounds) {
    int gain = 0;
    for (const Trajectory::Step& step : round.steps) gain += step.gain;
    EXPECT_GT(round.margin, 0);
    EXPECT_EQ(gain, round.margin);
  }
}

TEST_F(Terms, ACheckpointKeepsThem) {
  const Words command{"train",   "ppo",    "--steps", "1",     "--set",
                      "games=2", "--pool", "random",  "--out", "run"};
  ASSERT_EQ(icebreaker(command + unlike()).status, 0);
  EXPECT_THAT(icebreaker(command + Words{"--character", "FLOE"}).err,
              AllOf(HasSubstr("versus"), HasSubstr("hp: [900,700] there")));
}

TEST_F(Terms, JarsAndTheRealServerPlayThem) {
  NEEDS_OFFICIAL_GAME();
  const Words command{"match", "fsm", "jar:RandomAI", "--ice", official_game(), "--json"};
  for (const Words& place : {Words{"--replays", "seat"}, {"--official", "--replays", "server"}}) {
    const Json result = json_of(command + place + unlike());
    EXPECT_THAT(parts_in(result), testing::ElementsAre("fsm FLOE", "jar:RandomAI BERG"));
    ASSERT_EQ(result["rounds"].size(), 2U);
    EXPECT_GT(result["rounds"][1]["p1_hp"], 700);
    expect_replays_verify(place.back(), "600 frames match (FLOE against BERG");

    const Json timed =
        json_of(command + Words(place.begin(), place.end() - 2) +
                Words{"--time-mode", "--rounds", "1", "--round-frames", "600", "--versus", "LUD"});
    EXPECT_LT(std::min(timed["rounds"].at(0)["p1_hp"], timed["rounds"].at(0)["p2_hp"]), 0);
  }
}

}  // namespace
}  // namespace icebreaker
