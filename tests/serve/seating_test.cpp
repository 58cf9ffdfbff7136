// Which socket player gets which seat. The clients behave as pyftg's Gateway does.
#include "tests/serve/fixture.hpp"

namespace icebreaker {
namespace {

class Seats : public SocketTest {
 protected:
  static std::ptrdiff_t games_played_by(const Peer& player) {
    return count_flags(player.play_out(), pyftg::Flag::game_end);
  }

  static void hang_up(const Peer& asker) {
    EXPECT_EQ(asker.byte(), 0);
    asker.leave();
  }

  void play_alone(const PerSide<std::string>& players, const std::string& own_name) {
    const Peer asker = start_games(players);
    EXPECT_EQ(games_played_by(join(Side::p1, own_name)), 1);
    hang_up(asker);
  }
};

TEST_F(Seats, ABotLeftOnItsOldSideDoesNotPlayForOurAgent) {
  serve_quickly();
  for (const std::string own_name : {"Mine", "MyClass"}) {
    for (const std::string agent : {"random", "Random", "MctsAi23i", "Keyboard"}) {
      SCOPED_TRACE(concat(own_name, " against ", agent));
      play_alone({"Mine", agent}, own_name);
      const Peer asker = start_games({agent, "Mine"});
      const Peer left_over = join(Side::p1, own_name);
      const Peer player = join(Side::p2, own_name);
      static_cast<void>(player.next_frame());
      EXPECT_FALSE(left_over.has_news()) << "pyftg would close the bot in the middle of its game";
      player.answer(key::none);
      EXPECT_EQ(games_played_by(player), 1);
      EXPECT_EQ(games_played_by(left_over), 0);
      hang_up(asker);
    }
  }
  EXPECT_THAT(log(), Not(HasSubstr("in place of")));
}

TEST_F(Seats, ABotLeftOnItsOldSideDoesNotPlayForAnotherScript) {
  serve_quickly();
  play_alone({"Mine", "Keyboard"}, "Mine");
  const Peer asker = start_games({"Theirs", "Mine"});
  const Peer left_over = join(Side::p1, "Mine");
  const Peer mine = join(Side::p2, "Mine");
  await_log("Waiting for 'Theirs'");
  const Peer theirs = join(Side::p1, "Theirs");
  static_cast<void>(theirs.next_frame());
  mine.leave();
  theirs.answer(key::none);
  EXPECT_EQ(games_played_by(theirs), 1);
  EXPECT_EQ(games_played_by(left_over), 0);
}

TEST_F(Seats, ThePlayerOfThatNameComesBeforeAnyOther) {
  serve_quickly();
  const Peer before = join(Side::p1, "Bob");
  const Peer ann = join(Side::p1, "Ann");
  const Peer after = join(Side::p1, "Cat");
  check_the_port();
  const Peer asker = start_games({"Ann", "random"});
  EXPECT_EQ(games_played_by(ann), 1);
  EXPECT_THAT(log(), Not(HasSubstr("calls itself")));
}

TEST_F(Seats, AStrangerDoesNotTakeANamedSeatButMayBeTheSandbox) {
  serve_quickly();
  const Peer bob = join(Side::p1, "Bob");
  check_the_port();
  const Peer asker = start_games({"Ann", "Keyboard"});
  await_log("'Bob' has connected as P1, but the request named 'Ann'");
  EXPECT_FALSE(bob.has_news());
  EXPECT_EQ(games_played_by(join(Side::p1, "Ann")), 1);
  hang_up(asker);

  for (const char* sandbox : {"", "Sandbox"}) {
    const Peer guest = join(Side::p2, concat("Guest of ", sandbox));
    check_the_port();
    const Peer open_to_all = start_games({"Keyboard", sandbox});
    EXPECT_EQ(games_played_by(guest), 1);
    hang_up(open_to_all);
  }
}

TEST_F(Seats, UnderAnyNameAStrangerPlaysAndIsNamed) {
  serve_quickly({"--any-name"});
  const Peer bob = join(Side::p1, "Bob");
  check_the_port();
  const Peer asker = start_games({"Ann", "Keyboard"});
  EXPECT_EQ(games_played_by(bob), 1);
  EXPECT_THAT(log(), HasSubstr("; P1 calls itself 'Bob'"));
}

TEST_F(Seats, AStrangerDoesNotTakeOurAgentsSeat) {
  serve_quickly();
  const Peer early = join(Side::p1, "Bob");
  check_the_port();
  const Peer asker = start_games({"Random", "fsm"});
  const Peer late = join(Side::p2, "Cat");
  EXPECT_EQ(asker.byte(), 0);
  EXPECT_THAT(log(), AllOf(HasSubstr("Random against fsm"), Not(HasSubstr("in place of"))));
}

TEST_F(Seats, ABotRegisteredUnderAnotherNamePlaysAndIsNamed) {
  serve_quickly();
  for (const std::string registered : {"Epoch1", "Epoch2"})
    play_alone({registered, "Keyboard"}, "Learner");
  EXPECT_EQ(count_of(log(), "; P1 calls itself 'Learner'"), 2U);
}

TEST_F(Seats, TwoBotsOfOneClassPlayEachOther) {
  serve_quickly({"-r", "1"});
  for (const PerSide<std::string>& names :
       {PerSide<std::string>{"Kick", "Kick2"}, {"Kick2", "Kick"}, {"Kick3", "Kick2"}}) {
    const Peer asker = start_games(names);
    const std::array players{join(Side::p1, "Kick"), join(Side::p2, "Kick")};
    for (int frame = 0; frame < 30; ++frame) {
      for (const Peer& player : players) static_cast<void>(player.next_frame());
      for (const Peer& player : players) player.answer(key::none);
    }
    hang_up(asker);
  }
}

TEST_F(Seats, ARefusedScriptsBotIsLetGoWhateverItsName) {
  serve_quickly();
  for (const auto& [registered, own_name] : {std::pair{"B", "B"}, {"B", "Class"}, {"A", "A"}}) {
    const Peer asker = start_games({"A", "Keyboard"});
    const Peer player = join(Side::p1, "A");
    static_cast<void>(player.next_frame());
    const Peer refused = request({registered, "Keyboard"});
    EXPECT_TRUE(pyftg::read_reply(refused.packet()));
    EXPECT_EQ(games_played_by(join(Side::p1, own_name)), 0);
    hang_up(refused);
    player.answer(key::none);
    EXPECT_EQ(games_played_by(player), 1);
    hang_up(asker);
  }
}

TEST_F(Seats, ARefusedScriptsBotDoesNotFillASeatThatIsWaiting) {
  serve_quickly();
  const Peer asker = start_games({"Sandbox", "Keyboard"});
  const Peer refused = request({"B", "Keyboard"});
  EXPECT_TRUE(pyftg::read_reply(refused.packet()));
  EXPECT_EQ(games_played_by(join(Side::p1, "Class")), 0);
  hang_up(refused);
  EXPECT_EQ(games_played_by(join(Side::p1, "Guest")), 1);
}

}  // namespace
}  // namespace icebreaker
