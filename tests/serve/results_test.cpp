// What is scored, told and logged when a game is uneven or does not reach its end.
#include <csignal>

#include "simulator/replay.hpp"
#include "tests/serve/fixture.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

class ServedResults : public SocketTest {
 protected:
  // In the form of a point log.
  static std::string rounds_in(const std::vector<std::string>& messages) {
    std::string text;
    for (const std::string& body : messages) {
      const pyftg::Message message = pyftg::read_message(body);
      if (message.flag != pyftg::Flag::round_end && message.flag != pyftg::Flag::game_end) continue;
      text += concat(message.round, ",", message.result.hp.p1, ",", message.result.hp.p2, ",",
                     message.result.frames, "\n");
    }
    return text;
  }

  [[nodiscard]] std::string point_logs() const {
    std::string text;
    for (const fs::path& file : list_folder(path("log/point"))) text += contents(file);
    return text;
  }

  static void play_a_round_and_a_frame(const PerSide<Peer>& players) {
    for (int frame = 0; frame <= 30; ++frame) {
      for (const Side side : both_sides) static_cast<void>(players[side].next_frame());
      if (frame == 30) return;
      for (const Side side : both_sides) players[side].answer(key::none);
    }
  }
};

TEST_F(ServedResults, APlayerWhoLeavesForfeitsTheRestOfItsRequest) {
  serve_quickly({"--limithp", "400", "400"});
  const Peer spectator = watch({.frames = true});
  const Peer asker = start_games({"a", "b"}, 2);
  const PerSide<Peer> players{join(Side::p1), join(Side::p2)};
  play_a_round_and_a_frame(players);
  players.p1.leave();
  const std::string forfeited = "2,0,400,30\n3,0,400,30\n1,0,400,30\n2,0,400,30\n3,0,400,30\n";
  const std::vector<std::string> told = players.p2.play_out();
  EXPECT_EQ(rounds_in(told), forfeited);
  EXPECT_EQ(count_flags(told, pyftg::Flag::initialize), 1);
  EXPECT_EQ(count_flags(told, pyftg::Flag::game_end), 2);
  EXPECT_EQ(rounds_in(spectator.play_out(std::nullopt)), "1,400,400,30\n" + forfeited);
  EXPECT_EQ(asker.byte(), 0);
  EXPECT_EQ(point_logs(), "1,400,400,30\n" + forfeited);
  EXPECT_EQ(list_folder(path("log/replay")).size(), 1U);
  EXPECT_THAT(log(), HasSubstr("400/400 0/400 0/400; P1 forfeits 2 of 3 rounds: left the game"));
}

TEST_F(ServedResults, WhenBothPlayersLeaveNeitherIsGivenTheRest) {
  Process& server = serve_quickly({"--limithp", "400", "400"});
  const Peer asker = start_games({"a", "b"}, 2);
  const PerSide<Peer> players{join(Side::p1), join(Side::p2)};
  play_a_round_and_a_frame(players);
  kill(server.id(), SIGSTOP);
  for (const Side side : both_sides) players[side].leave();
  kill(server.id(), SIGCONT);
  EXPECT_EQ(asker.byte(), 0);
  EXPECT_EQ(point_logs(), "1,400,400,30\n");
  EXPECT_THAT(log(), HasSubstr("both players left"));
}

TEST_F(ServedResults, OfTwoBotsInOneScriptTheOneThatRaisedForfeits) {
  for (const Side raiser : both_sides) {
    fs::remove_all(path("log"));
    Process& server = serve_quickly({"--limithp", "400", "400", "-r", "2"});
    const Peer asker = start_games({"a", "b"});
    const PerSide<Peer> players{join(Side::p1), join(Side::p2)};
    play_a_round_and_a_frame(players);
    kill(server.id(), SIGSTOP);
    players[other(raiser)].answer(key::none);
    for (const Side side : both_sides) players[side].leave();
    kill(server.id(), SIGCONT);
    EXPECT_EQ(asker.byte(), 0);
    EXPECT_EQ(point_logs(),
              concat("1,400,400,30\n2,", raiser == Side::p1 ? "0,400" : "400,0", ",30\n"));
  }
}

TEST_F(ServedResults, AnAgentThatThrowsForfeitsEachGameAndItsOpponentMissesNoFrame) {
  server_program_ = rule_breakers();
  serve({"--input-sync", "-r", "2", "-f", "200"});
  const Peer asker = start_games({"breaker:does=throw", "Mine"}, 2);
  const std::string forfeited = "1,-400,0,200\n2,-400,0,200\n";
  const std::vector<std::string> told = join(Side::p2).play_out();
  EXPECT_EQ(rounds_in(told), forfeited + forfeited);
  EXPECT_EQ(count_flags(told, pyftg::Flag::processing), 2 * 113);
  EXPECT_EQ(point_logs(), forfeited + forfeited);
  EXPECT_EQ(count_of(log(), "P1 forfeits 2 of 2 rounds: threw: out of ideas"), 2U);
}

TEST_F(ServedResults, InRealTimeASlowAgentMissesFrames) {
  const ProgramRun outcome = run({rule_breakers(), "serve", "--port", "0", "-r", "1", "-f", "150",
                                  "--a1", "breaker:does=late_once"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("; P1 missed "));
}

TEST_F(ServedResults, InRealTimeTheGameGoesOnWithoutAnAgentThatNeverAnswers) {
  server_program_ = rule_breakers();
  serve({"-r", "1", "-f", "150"});
  const Peer asker = start_games({"breaker:does=hang", "Mine"});
  const Peer player = join(Side::p2, "Mine");
  pyftg::Message message;
  while (message.flag != pyftg::Flag::game_end) {
    const std::string body = player.message().value_or("");
    ASSERT_FALSE(body.empty());
    message = pyftg::read_message(body);
    if (message.flag == pyftg::Flag::processing) player.answer(key::none);
  }
  EXPECT_EQ(message.result.frames, 150);
}

TEST_F(ServedResults, InRealTimeAJarPlaysGameAfterGame) {
  NEEDS_OFFICIAL_GAME();
  const ProgramRun outcome = icebreaker({"serve", "--port", "0", "--ice", official_game(), "-r",
                                         "1", "-f", "30", "-n", "2", "--a1", "MctsAi"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Game 2 of 2, MctsAi against Keyboard"));
}

TEST_F(ServedResults, BlindedTheChampionListensAndOtherAgentsStandStill) {
  const auto played = [&](const char* agent, const char* blind) {
    return icebreaker({"serve", "--port", "0", "--input-sync", "--limithp", "400", "400", "-r", "1",
                       "-f", "900", "--a1", agent, "--blind-player", blind})
        .err;
  };
  EXPECT_THAT(played("fsm", "0"), HasSubstr(": 400/400; P1 was blind"));
  EXPECT_THAT(played("fsm", "1"), AllOf(HasSubstr("; P2 was blind"), Not(HasSubstr(": 400/400"))));
  EXPECT_THAT(played(quick_icebreaker, "0"),
              AllOf(HasSubstr("; P1 was blind"), Not(HasSubstr(": 400/400"))));
}

TEST_F(ServedResults, TheResultSaysWhoAloneWasSentTheUndelayedFrame) {
  for (const bool is_fair : {false, true}) {
    serve_quickly(is_fair ? Words{"--fair"} : Words{});
    const Peer asker = start_games({"fsm", "Mine"});
    static_cast<void>(join(Side::p2).play_out());
    EXPECT_EQ(start_games({"fsm", "fsm"}).byte(), 0);
    EXPECT_EQ(count_of(log(), "undelayed"), is_fair ? 0U : 1U);
    EXPECT_EQ(count_of(log(), "; only P2 was sent the undelayed frame"), is_fair ? 0U : 1U);
  }
}

TEST_F(ServedResults, AFailedWriteLeavesNoEmptyReplay) {
  const ProgramRun outcome = run({"/bin/sh", "-c", R"(ulimit -f 16; exec "$0" "$@")", program(),
                                  "serve", "--port", "0", "--input-sync", "--a1", "fsm"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Game 1 of 1"), HasSubstr("Cannot write")));
  EXPECT_THAT(list_folder(path("log/replay")), testing::IsEmpty());
}

TEST_F(ServedResults, CtrlCKeepsTheReplayOfTheGameInHand) {
  Process& server = serve_quickly();
  const Peer asker = start_games({"a", "b"});
  play_a_round_and_a_frame({join(Side::p1), join(Side::p2)});
  kill(server.id(), SIGINT);
  ASSERT_TRUE(server.wait(patience));
  EXPECT_EQ(parse_replay(read_file(list_folder(path("log/replay")).at(0))).frames.size(), 31U);
  EXPECT_EQ(point_logs(), "");
}

TEST_F(ServedResults, OneBadFileDoesNotStopReplayStats) {
  const std::string good = source_path("tests/simulator/replays/BERG.dat");
  write_file(path("empty.dat"), "");
  make_folder(path("folder.dat"));
  const ProgramRun outcome = icebreaker({"replay", "stats", "empty.dat", good, "folder.dat",
                                         "lost.dat", "--character", "BERG", "--json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.json()["p1"], json_of({"replay", "stats", good, "--character", "BERG"})["p1"]);
  EXPECT_THAT(json_text(outcome.json()["warnings"]),
              AllOf(HasSubstr("empty.dat"), HasSubstr("folder.dat"), HasSubstr("lost.dat")));
}

}  // namespace
}  // namespace icebreaker
