// Folders of submissions, latecomers, and comparing against others.
#include "harness/ladder/comparison.hpp"
#include "harness/lineup/installation.hpp"
#include "harness/lineup/submissions.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

using testing::ElementsAre;

class Entrants : public ProgramTest {
 protected:
  void submit(const std::string& name, const std::string& agent) {
    write_file(path("class") / name / "default.json",
               json_text({{"format", "icebreaker-profile"}, {"version", 1}, {"agent", agent}}));
  }
};

TEST_F(Entrants, SubmissionsAreFoundAsStudentsHandThemIn) {
  for (const char* file : {"Ann.jar", "Ann/weights.bin", "aiData/Ann/x.txt", "._Ann.jar", "bob.PY",
                           "notes.txt", "cat/Cat/data/ai/Cat.jar", "cat/Cat/FightingICE.jar",
                           "cat/Cat/lib/gson.jar", "cat/train.py", "dan/a.py", "dan/b.py",
                           "eve/report.pdf", "fay.zip", "cat.zip", "__MACOSX/Ann.jar"})
    write_file(path("class") / file, "x");
  const Submissions found = find_submissions(path("class"));
  EXPECT_THAT(found.agents, ElementsAre(path("class/Ann.jar"), path("class/bob.PY"),
                                        path("class/cat/Cat/data/ai/Cat.jar")));
  EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("dan is left out: it holds 2 files"),
                                          HasSubstr("eve is left out"),
                                          HasSubstr("fay.zip is left out: it is an archive")));
  EXPECT_THAT(error_of([&] { find_submissions(path("class/eve")); }),
              HasSubstr("no .jar, .py or .bot"));
  EXPECT_THAT(icebreaker({"ladder", "class"}).err, HasSubstr("This needs the official game"));
}

TEST_F(Entrants, JarsThatTakeTurnsEachKeepTheirOwnData) {
  for (const char* file : {"game/FightingICE.jar", "game/data/ai/Old.jar", "game/data/aiData/w.txt",
                           "ann/A.jar", "ann/aiData/w.txt", "bob/B.jar", "bob/aiData/w.txt"})
    write_file(path(file), file);
  const Installation game(path("game"));
  game.mirror_into(path("mirror"));
  const auto data_of = [&](const char* jar) {
    game.hand_mirror_to(path(jar), path("mirror"));
    return contents("mirror/data/aiData/w.txt");
  };
  EXPECT_EQ(data_of("ann/A.jar"), "ann/aiData/w.txt");
  write_file(path("mirror/data/aiData/w.txt"), "learned");
  EXPECT_EQ(data_of("bob/B.jar"), "bob/aiData/w.txt");
  EXPECT_EQ(data_of("game/data/ai/Old.jar"), "game/data/aiData/w.txt");
  EXPECT_EQ(data_of("ann/A.jar"), "learned");
  EXPECT_EQ(contents("ann/aiData/w.txt"), "ann/aiData/w.txt");
}

TEST_F(Entrants, ASubmissionMayBearAShippedAgentsName) {
  submit("../utility", "random");
  const Json ladder = json_of({"ladder", ".", "fsm", "--games", "2", "--rounds", "1"});
  EXPECT_EQ(ladder["rounds"][0]["p1"], "./utility");
}

TEST_F(Entrants, ALatecomerThatCannotPlayIsToldWhy) {
  const Words unlike{"ladder", "--hp",   "400,300", "--games", "2",
                     "--out",  "unlike", "fsm",     "random"};
  json_of(unlike);
  EXPECT_THAT(icebreaker(unlike + Words{"traits"}).err, HasSubstr("never exchanged their parts"));
  const Words cut{"ladder", "--games", "100000", "--minutes", "0.001",
                  "--out",  "cut",     "fsm",    "random"};
  json_of(cut);
  EXPECT_THAT(icebreaker(cut + Words{"traits"}).err, HasSubstr("Latecomers play only after"));
}

TEST_F(Entrants, ALatecomerPlaysOnlyItsOwnGames) {
  submit("bea", "fsm");
  submit("cy", "traits");
  submit("dee", "random");
  submit("al", "utilty");
  const Words ladder{"ladder", "class", "--games", "5", "--rounds", "1", "--out", "out"};
  const Json before = json_of(ladder);
  EXPECT_THAT(json_text(before["warnings"]),
              AllOf(HasSubstr("class/al is left out"), HasSubstr("utility")));
  const std::string journal = contents("out/journal.jsonl");

  submit("al", "utility");
  const Json after = json_of(ladder);
  EXPECT_TRUE(contents("out/journal.jsonl").starts_with(journal));
  EXPECT_EQ(count_of(contents("out/journal.jsonl"), "\"digest\""), 30U);
  ASSERT_EQ(after["rounds"].size(), 30U);
  for (std::size_t game = 0; game < 30; ++game) {
    const Json& round = after["rounds"][game];
    EXPECT_TRUE(game < 15 ? round == before["rounds"][game]
                          : round["p1"] == "class/al" || round["p2"] == "class/al");
  }
  for (const Json& standing : after["standings"])
    EXPECT_EQ(
        standing["won"].get<int>() + standing["drawn"].get<int>() + standing["lost"].get<int>(),
        15);

  EXPECT_EQ(json_of(ladder)["rounds"], after["rounds"]);
  EXPECT_EQ(json_of(ladder + Words{"chain"})["rounds"].size(), 50U);
  EXPECT_THAT(icebreaker(ladder).err, HasSubstr("holds a run with other settings"));
  EXPECT_THAT(icebreaker(ladder + Words{"chain", "brain", "--seed", "2"}).err,
              HasSubstr("seed: 1 there, 2 now"));
  EXPECT_EQ(count_of(contents("out/journal.jsonl"), "\"digest\""), 50U);
}

TEST_F(Entrants, InAGauntletALatecomerMeetsOnlyTheFirst) {
  const Words rest{"--gauntlet", "--games", "2", "--rounds", "1", "--out", "out"};
  json_of(Words{"ladder", "fsm", "random"} + rest);
  EXPECT_THAT(icebreaker(Words{"ladder", "traits", "fsm", "random"} + rest).err,
              HasSubstr("other settings"));
  const Json rounds = json_of(Words{"ladder", "fsm", "traits", "random"} + rest)["rounds"];
  ASSERT_EQ(rounds.size(), 4U);
  EXPECT_EQ(Json::array({rounds[0]["p2"], rounds[2]["p1"], rounds[2]["p2"]}),
            Json::array({"random", "fsm", "traits"}));
}

TEST_F(Entrants, CompareAgainstOthersNeverPairsTheTwo) {
  const Words others{"--against", "traits", "utility"};
  const Json better = json_of(Words{"compare", "ppo", "random"} + others);
  EXPECT_EQ(better["outcome"], "better");
  EXPECT_EQ(better["games"].get<int>() % 8, 0);
  EXPECT_GT(better["lead"]["hp"]["low"], 0);
  for (const Json& pairing : better["pairings"])
    EXPECT_THAT(string_in(pairing, "opponent"), testing::AnyOf("traits", "utility"));
  EXPECT_EQ(json_of(Words{"compare", "random", "ppo"} + others)["outcome"], "not better");
  EXPECT_THAT(
      icebreaker({"compare", "ppo", "ppo:temperature=0.9", "--against", "random", "--games", "8"})
          .out,
      AllOf(HasSubstr("inconclusive"), HasSubstr("Opponents nearer their strength")));
}

// Each wins its rounds against a third agent with these chances.
int times_better_of_200(double newer, double older) {
  Random random(7);
  int better = 0;
  for (int test = 0; test < 200; ++test) {
    Comparison comparison({.elo0 = 0, .elo1 = 100}, 3, Comparison::Method::against_others);
    while (comparison.outcome() == Sprt::Outcome::inconclusive) {
      for (const double chance : {newer, older}) {
        std::vector<RoundResult> rounds(6);
        for (RoundResult& round : rounds)
          round.hp[random.fraction() < chance ? Side::p1 : Side::p2] = 1;
        Score pair;
        pair.add(rounds, Side::p1, {});
        comparison.add({&pair, 1});
      }
    }
    better += comparison.outcome() == Sprt::Outcome::better ? 1 : 0;
  }
  return better;
}

TEST(ComparisonAgainstOthers, KeepsItsErrorRates) {
  EXPECT_LE(times_better_of_200(0.6, 0.6), 16);
  EXPECT_GE(times_better_of_200(0.57, 0.43), 184);  // 100 Elo is 14 points in a hundred.
}

}  // namespace
}  // namespace icebreaker
