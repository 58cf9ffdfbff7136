// Clients that go wrong. The first five hang or confuse the official server.
#include "harness/jobs/serve/lobby.hpp"
#include "tests/serve/fixture.hpp"

namespace icebreaker {
namespace {

using namespace std::string_literals;
using Serve = SocketTest;

TEST_F(Serve, APortCheckDoesNoHarm) {
  serve_quickly();
  check_the_port();
  expect_to_serve_on();
}

TEST_F(Serve, WhenAPlayerLeavesTheOtherIsToldAndTheServerGoesOn) {
  serve_quickly();
  const Peer asker = start_games({"a", "b"}, 2);
  const Peer stayer = join(Side::p1);
  const Peer leaver = join(Side::p2);
  static_cast<void>(leaver.next_frame());
  leaver.leave();
  EXPECT_EQ(count_flags(stayer.play_out(), pyftg::Flag::game_end), 2);
  EXPECT_EQ(asker.byte(), 0);
  EXPECT_THAT(log(), HasSubstr("P2 forfeits 3 of 3 rounds: left the game"));
  EXPECT_EQ(list_folder(path("log/replay")).size(), 1U);
  EXPECT_EQ(list_folder(path("log/point")).size(), 2U);
  expect_to_serve_on();
}

TEST_F(Serve, AMissingCharacterIsRefusedAndPyftgIsLetGo) {
  serve_quickly();
  // pyftg does not heed the reply, and sends its player straight after.
  const Peer asker = request({"a", "Keyboard"}, 1, "FLOW");
  const Peer player = join(Side::p1);
  EXPECT_THAT(pyftg::read_reply(asker.packet()).value_or(""), HasSubstr("no character 'FLOW'"));
  EXPECT_EQ(asker.byte(), 0);
  EXPECT_EQ(player.byte(), 0);
  expect_to_serve_on();
}

TEST_F(Serve, EachRequestGetsAllItsGames) {
  serve_quickly();
  for (int turn = 0; turn < 3; ++turn) {
    const Peer asker = start_games({"a", "Keyboard"}, 2);
    EXPECT_EQ(count_flags(join(Side::p1).play_out(), pyftg::Flag::game_end), 2);
    EXPECT_EQ(asker.byte(), 0);
  }
}

TEST_F(Serve, ARequestWhileItIsBusyLeavesTheFirstAlone) {
  serve_quickly();
  const Peer asker = start_games({"a", "Keyboard"});
  const Peer player = join(Side::p1);
  static_cast<void>(player.next_frame());
  EXPECT_THAT(refusal_of({"Keyboard", "Keyboard"}), HasSubstr("busy"));
  player.answer(key::none);
  EXPECT_EQ(count_flags(player.play_out(), pyftg::Flag::game_end), 1);
  EXPECT_EQ(asker.byte(), 0);
}

TEST_F(Serve, ARequestWhoseAskerHasLeftGivesWay) {
  serve_quickly();
  start_games({"icebraker", "Keyboard"}).leave();
  await_log("Did you mean 'icebreaker'?");
  check_the_port();
  expect_to_serve_on();
}

TEST_F(Serve, APlayerWithNoPlaceInItsRequestIsLetGo) {
  serve_quickly();
  const Peer player = join(Side::p1);
  const Peer asker = start_games({"Keyboard", "Keyboard"});
  EXPECT_EQ(player.byte(), 0);
  EXPECT_THAT(log(), HasSubstr("connected as P1 did not play"));
}

TEST_F(Serve, ASecondPlayerForASideReplacesTheFirst) {
  serve_quickly();
  const Peer first = join(Side::p1);
  check_the_port();
  const Peer second = join(Side::p1);
  EXPECT_EQ(first.byte(), 0);
  const Peer asker = start_games({"a", "Keyboard"});
  EXPECT_EQ(count_flags(second.play_out(), pyftg::Flag::game_end), 1);
}

TEST_F(Serve, ARequestReachesNoFileButTheCharacters) {
  copy_character("BERG", "mine/HERO");
  copy_character("BERG", "OUTSIDE");
  serve_quickly({"--characters", "mine"});
  const PerSide<std::string> idle{"Keyboard", "Keyboard"};
  EXPECT_EQ(start_games(idle, 1, "HERO").byte(), 0);
  for (const std::string& name : {"../OUTSIDE"s, path("OUTSIDE").string()})
    EXPECT_THAT(refusal_of(idle, 1, name), HasSubstr("no character"));
  EXPECT_THAT(refusal_of({"ppo:weights=/a.net", "Keyboard"}), HasSubstr("cannot name a path"));
  EXPECT_THAT(refusal_of(idle, 0), HasSubstr("1 game or more"));

  const Peer asker = start_games({"../../\x1b[2Ja", "Keyboard"});
  EXPECT_EQ(count_flags(join(Side::p1).play_out(), pyftg::Flag::game_end), 1);
  EXPECT_EQ(list_folder(path("log/replay")).size(), 2U);
  EXPECT_THAT(log(), Not(HasSubstr("\x1b")));
}

TEST_F(Serve, BadBytesCostOnlyTheirConnection) {
  serve_quickly();
  const Peer asker = start_games({"a", "Keyboard"});
  const Peer player = join(Side::p1);
  static_cast<void>(player.next_frame());
  for (const auto& [bytes, cause] :
       {std::pair{"GET / HTTP/1.1\r\n"s, "sent 71 for its role"},
        {"\1\1\0\1\0"s, "a packet of 65537 bytes, and the limit is 65536"},
        {"\2" + pyftg::packet("\x0a\x7f"), "sent a malformed packet"},
        {"\2" + pyftg::packet("\x08\x01"), "field 1 is of another type"}}) {
    const Peer stray = open();
    stray.send(bytes);
    EXPECT_TRUE(stray.is_closed_without_a_word());
    EXPECT_THAT(log(), HasSubstr(cause));
  }
  player.answer(key::none);
  EXPECT_EQ(count_flags(player.play_out(), pyftg::Flag::game_end), 1);
}

TEST_F(Serve, APlayerThatAnswersNonsenseOrNothingIsDropped) {
  serve_quickly({"--patience", "3"});
  for (const auto& [answer, cause] : {std::pair{pyftg::packet("\xff"), "sent a malformed packet"},
                                      {"", "gave no answer in 3 s"}}) {
    const Peer asker = start_games({"a", "Keyboard"});
    join(Side::p1).send(answer);
    EXPECT_EQ(asker.byte(), 0);
    EXPECT_THAT(log(), HasSubstr(cause));
  }
  expect_to_serve_on();
}

TEST_F(Serve, AFloodOfSilentConnectionsIsShed) {
  serve_quickly();
  std::vector<Peer> flood;
  while (flood.size() < 3 * Lobby::most_newcomers) flood.push_back(open());
  expect_to_serve_on();
  EXPECT_THAT(log(), HasSubstr("over 128 connections have not said what they want"));
  for (const Peer& peer : flood) EXPECT_TRUE(peer.is_closed_without_a_word());
  await_log("did not say what it wants in 10 s");
}

TEST_F(Serve, ASpectatorThatNeverReadsHoldsNobodyUp) {
  serve({"--input-sync"});
  const Peer spectator = watch({.frames = true, .audio = true});
  expect_to_serve_on();
  EXPECT_THAT(log(), HasSubstr("does not keep up"));
}

}  // namespace
}  // namespace icebreaker
