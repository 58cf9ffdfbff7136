// Folders of submissions, latecomers, and comparing against others.
#include "harness/base/archive/archive.hpp"
#include "harness/game/jvm/jar_files.hpp"
#include "harness/jobs/ladder/comparison.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/lineup/submissions/submissions.hpp"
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

TEST_F(Entrants, TheStudentsOwnBotIsToldFromWhatCameWithIt) {
  const std::string pyftg = "class Mine(\n  pyftg.AIInterface):\n  def processing(self): pass\n";
  const std::string function = "def act(observation, mask): return 0\n";
  const std::string launcher = "from new import Mine\ngateway.register_ai('a', Mine())\n";
  const std::vector<std::map<std::string, std::string>> layouts{
      {{"*bot.py", function}, {"game/data/ai/Thunder.jar", ""}},
      {{"*player.py", "def choose(x, mask): return 0"}, {"game/data/ai/MctsAi.jar", ""}},
      {{"*src/a.py", function},
       {"env/pyvenv.cfg", ""},
       {"env/Tool.jar", ""},
       {"venv/b.py", function}},
      {{"*data/ai/Mine.jar", ""}, {"data/ai/MctsAi.jar", ""}, {"train.py", "def fit(x, y): pass"}},
      {{"*agents/new.py", pyftg}, {"old.py", pyftg}, {"main.py", launcher}},
      {{"*mine.py", "class Mine(Base): pass"}, {"base.py", "class Base(AIInterface): pass"}},
      {{"*KickAI.py", pyftg},
       {"Main.py", "gateway.register_ai()"},
       {"util.py", "def f(a, b): pass"}},
      {{"*deep/mine.py", pyftg}, {"tests/test_it.py", function}, {"setup.py", ""}},
      {{"*Old.py",
        "class Old(object):\r  def processing(self): pass\r  class Java:\r"
        "    implements = ['aiinterface.AIInterface']"},
       {"Main.py", "manager.registerAI('Old', p1)"},
       {"py4j/java_gateway.py", function}}};
  Words expected;
  for (const auto& layout : layouts) {
    const fs::path folder = path("class") / to_text(expected.size());
    for (const auto& [name, text] : layout) {
      const fs::path file = folder / name.substr(name.starts_with('*') ? 1 : 0);
      if (name.starts_with('*')) expected.push_back(file);
      write_file(file, text);
      if (name.ends_with(".jar")) write_zip(file, {{file.stem().string() + ".class", "x"}});
    }
  }
  const Submissions found = find_submissions(path("class"));
  EXPECT_EQ(found.agents, expected);
  EXPECT_THAT(found.warnings, testing::IsEmpty());
}

TEST_F(Entrants, AChoiceBetweenTwoBotsIsNotMadeInSilence) {
  const std::string function = "def act(observation, mask): return 0\n";
  for (const char* file :
       {"ann/first.py", "ann/more/second.py", "bob/src/agent.py", "bob/old/bot.py"})
    write_file(path("class") / file, function);
  write_zip(path("class/bob/Thunder.jar"), {{"Thunder.class", "x"}});
  const Submissions found = find_submissions(path("class"));
  EXPECT_THAT(found.agents,
              ElementsAre(path("class/ann/first.py"), path("class/bob/src/agent.py")));
  EXPECT_THAT(found.warnings,
              ElementsAre(AllOf(HasSubstr("first.py is entered"), HasSubstr("second.py"))));
}

TEST_F(Entrants, ALooseBotGetsItsHelpersButCannotClaimARivalOrItsFiles) {
  const std::map<std::string, std::string> files{
      {"base.py", "class Base(AIInterface): pass"},
      {"ann.py", "from base import Base\nclass Ann(Base): file = 'ann_model.npy', 'table.bin'"},
      {"ann.zip", ""},
      {"ann_model.npy", ""},
      {"cy/bot.py", "def act(observation, mask): return 0"},
      {"bob/player.py", "def choose(observation, mask): return 0"},
      {"cy.py", "class Cy(AIInterface): pass"},
      {"marks.csv", ""},
      {"spy.py",
       "import ann, base, cy\nclass Spy(cy.Cy, base.Base): 'ann_model.npy', 'marks.csv', 'bob/', "
       "'table.bin'"},
      {"table.bin", ""}};
  for (const auto& [name, text] : files) write_file(path("class") / name, text);
  const Submissions found = find_submissions(path("class"));
  EXPECT_THAT(found.agents,
              ElementsAre(path("class/ann.py"), path("class/bob/player.py"),
                          path("class/cy/bot.py"), path("class/cy.py"), path("class/spy.py")));
  EXPECT_THAT(found.files_used.at("ann.py"),
              ElementsAre("ann.zip", "ann_model.npy", "base.py", "table.bin"));
  EXPECT_THAT(found.files_used.at("cy.py"), testing::IsEmpty());
  EXPECT_THAT(found.files_used.at("spy.py"), ElementsAre("base.py", "table.bin"));
  EXPECT_THAT(found.warnings,
              ElementsAre(HasSubstr("base.py is left out"), HasSubstr("can both read")));
}

TEST_F(Entrants, NothingThatWasHandedInIsDroppedWithoutAWord) {
  const Words dropped{"a.tgz",   "b.TAR",  "c.tar.xz", "d.ipynb", "e/work.ipynb",
                      "f/f.zip", "g.java", "h.py.txt", "i.pt",    "j/FightingICE.jar"};
  for (const std::string& file :
       dropped + Words{"ok.py", "j/data/ai/MctsAi.jar", "ok.npy", "marks.csv"})
    write_file(path("class") / file, "x");
  const Submissions found = find_submissions(path("class"));
  EXPECT_THAT(found.agents, ElementsAre(path("class/ok.py")));
  ASSERT_EQ(found.warnings.size(), dropped.size());
  for (std::size_t i = 0; i < dropped.size(); ++i)
    EXPECT_THAT(found.warnings[i],
                HasSubstr(fs::path(dropped[i]).begin()->string() + " is left out"));
  EXPECT_THAT(found.warnings[4], HasSubstr("work.ipynb is a notebook"));
}

TEST_F(Entrants, AJarIsGivenItsOwnDataAndASubmittedOneNobodyElses) {
  for (const char* file :
       {"game/FightingICE.jar", "game/data/aiData/Old/w.txt", "game/data/aiData/w.txt",
        "class/ann/A.jar", "class/ann/aiData/w.txt", "class/B.jar", "class/C.jar",
        "class/aiData/B/w.txt", "class/aiData/C/w.txt", "class/aiData/all.txt"})
    write_file(path(file), file);
  const Venue venue{.submissions = {{path("class"), find_submissions(path("class")).files_used}}};
  const auto data_of = [&](const char* jar, const Venue& where) {
    SandboxSetup setup{.submission = submission_at(path(jar), where)};
    share_jars({path(jar)}, Installation(path("game")), setup);
    Words sources;
    for (const Share& share : setup.shares)
      sources.push_back(share.source.lexically_relative(path()));
    return sources;
  };
  EXPECT_THAT(data_of("class/ann/A.jar", {}),
              ElementsAre("class/ann/A.jar", "game/data/aiData/Old", "class/ann/aiData/w.txt"));
  EXPECT_THAT(data_of("class/ann/A.jar", venue),
              ElementsAre("class/ann/A.jar", "class/ann/aiData"));
  EXPECT_THAT(data_of("class/B.jar", venue),
              ElementsAre("class/B.jar", "class/aiData/B", "class/aiData/all.txt"));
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
  EXPECT_THAT(icebreaker(unlike + Words{"traits"}).err,
              HasSubstr("never swapped characters and HP"));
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
