// However a ladder is run or broken off, it ends with the same results.
#include <unistd.h>

#include <csignal>
#include <thread>

#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Resume : public ProgramTest {
 protected:
  static Words ladder(const std::string& folder, const std::string& jobs = "2") {
    return {"ladder",  "random", "mcts:playouts=3", "sample-mcts:playouts=2",
            "--games", "16",     "--seed",          "9",
            "--out",   folder,   "--jobs",          jobs};
  }

  static Json without_timing(Json json) {
    EXPECT_EQ(json["rounds"].size(), 3U * 16 * 3);
    json.erase("timing");
    return json;
  }

  Json results(const Words& command) { return without_timing(json_of(command)); }

  [[nodiscard]] std::size_t games_journalled() const {
    return fs::exists(path("out/journal.jsonl"))
               ? count_of(contents("out/journal.jsonl"), "{\"game\":")
               : 0;
  }

  // Sends the signal once a few more games are in the journal.
  ProgramRun break_off(int signal) {
    const std::size_t before = games_journalled();
    const std::unique_ptr<Process> process = start(Words{program()} + ladder("out"));
    while (games_journalled() < before + 3 && !process->wait({}))
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    kill(process->id(), signal);
    return finish(*process);
  }
};

TEST_F(Resume, OneWorkerAndTwoAgree) {
  EXPECT_EQ(results(ladder("one", "1")), results(ladder("two", "2")));
}

TEST_F(Resume, OneProcessAndTwoRanksAgree) {
  SKIP_UNLESS(ICEBREAKER_TEST_MPI, "needs a build with MPI");
  const Words mpirun = on_two_ranks();
  const ProgramRun ranks = run(mpirun + ladder("ranks", "1") + Words{"--json"});
  ASSERT_EQ(ranks.status, 0) << ranks.err;
  EXPECT_EQ(without_timing(ranks.json()), results(ladder("alone")));
  for (const fs::path& file : list_folder(path("alone/replays"))) {
    EXPECT_TRUE(contents(file) == contents("ranks/replays" / file.filename())) << file;
  }
  const Words strict{"match", "random", "fsm", "--strict", "--games", "4", "--json"};
  const Json timed = run(mpirun + strict).json();
  EXPECT_EQ(timed["rounds"].size(), 12U);
  EXPECT_EQ(timed["faults"], Json::array());
  EXPECT_EQ(run(mpirun + Words{"ladder", "nobody"}).status, 2);
}

TEST_F(Resume, AfterAKillAndAnInterrupt) {
  EXPECT_EQ(break_off(SIGKILL).status, -1);
  EXPECT_EQ(break_off(SIGINT).status, 130);
  ASSERT_LT(games_journalled(), 48U);
  const std::string kept = contents("out/journal.jsonl");
  write_file(path("out/journal.jsonl"), kept + R"({"game":47,"rou)");
  EXPECT_EQ(results(ladder("out")), results(ladder("whole")));
  EXPECT_TRUE(contents("out/journal.jsonl").starts_with(kept));
  EXPECT_EQ(games_journalled(), 48U) << "a game was played twice";
}

TEST_F(Resume, AfterTheDiskFills) {
  // A limit on file size fails writes as a full disk does: first a replay's, then the journal's.
  const Words limited{"sh", "-c", "ulimit -f 8; exec \"$@\"", "sh", program()};
  const ProgramRun no_room_for_replays = run(limited + ladder("out"));
  EXPECT_EQ(no_room_for_replays.status, 2);
  EXPECT_THAT(no_room_for_replays.err, HasSubstr("Cannot write out/replays/"));
  const Json whole = results(ladder("whole", "1"));  // So that its lines are in order of number.
  const std::string journal = contents("whole/journal.jsonl");
  write_file(path("out/journal.jsonl"), journal.substr(0, journal.find("{\"game\":46")));
  EXPECT_THAT(run(limited + ladder("out")).err, HasSubstr("Cannot write out/journal.jsonl"));
  EXPECT_EQ(results(ladder("out")), whole);
}

TEST_F(Resume, OtherSettingsAreRefusedWithTheDifference) {
  const auto profile = [&](int playouts) {
    write_file(
        path("mine.json"),
        concat(
            R"({"format": "icebreaker-profile", "version": 1, "agent": "mcts", "parameters": {"playouts": )",
            playouts, "}}"));
  };
  const Words match{"match", "mine.json", "random", "--out", "out"};
  profile(2);
  json_of(match);
  const std::string journal = contents("out/journal.jsonl");
  const ProgramRun other_seed = icebreaker(match + Words{"--seed", "4"});
  EXPECT_EQ(other_seed.status, 2);
  EXPECT_THAT(other_seed.err, HasSubstr("seed: 1 there, 4 now"));
  profile(3);
  EXPECT_THAT(icebreaker(match).err, HasSubstr("playouts of mine.json: "));
  EXPECT_EQ(contents("out/journal.jsonl"), journal);
}

TEST_F(Resume, ADamagedOrForeignJournalIsNamedAndLeftAlone) {
  const Words match{"match", "random", "random", "--games", "2", "--out", "out"};
  json_of(match);
  std::string journal = contents("out/journal.jsonl");
  journal.replace(journal.find("\"rounds\"", journal.find('\n')), 8, "\"ruonds\"");
  for (const auto& [text, message] :
       {std::pair{journal, "line 2 is damaged"}, {"my notes", "not valid JSON"}}) {
    write_file(path("out/journal.jsonl"), text);
    EXPECT_THAT(icebreaker(match).err, HasSubstr(message));
    EXPECT_EQ(contents("out/journal.jsonl"), text);
  }
}

}  // namespace
}  // namespace icebreaker
