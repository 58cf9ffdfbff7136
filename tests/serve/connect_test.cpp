#include "simulator/step.hpp"
#include "tests/serve/fixture.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

class Connect : public SocketTest {
 protected:
  [[nodiscard]] Words connecting(const Words& arguments) const {
    return Words{program(), "connect",    "--port", to_text(port_), "--seed",
                 "1",       "--deadline", "0",      "--json"} +
           arguments;
  }

  // The test is the server.
  void start_client(const Words& arguments) {
    if (port_ == 0) {
      port_ = network_.listen(
          "127.0.0.1", 0, [this](pyftg::Link link) { accepted_ = std::move(link); }, [] {});
    }
    client_ = start(connecting(arguments));
  }

  // Returns the next connection, after its request.
  Peer accept(pyftg::Role role) {
    if (!network_.wait_for(patience, [this] { return accepted_ != nullptr; }))
      throw std::runtime_error("it never connected");
    Peer peer(network_, std::exchange(accepted_, {}));
    EXPECT_EQ(peer.byte(), static_cast<char>(role));
    EXPECT_NE(peer.packet(), "");
    return peer;
  }

  Peer accept_player(const Words& arguments) {
    start_client(arguments);
    return accept(pyftg::Role::player);
  }

  // Starts a game and shows 400 frames of it, but for those that are skipped. Returns the answers.
  static std::vector<Key> show_frames(const Peer& player, bool (*is_skipped)(int frame),
                                      std::optional<std::string_view> undelayed = {}) {
    const Matchup matchup = mirror();
    player.send(pyftg::initialize_message({{"FLOE", "FLOE"}, {"a", "b"}}, matchup));
    AttackBook attacks(matchup, 1);
    KeyMasher masher(1);
    std::vector<Key> answers;
    for (State state = opening_state(matchup); state.frame < 400;) {
      const PerSide<Fighter> before = state.fighters;
      step(state, matchup, {masher.next(), masher.next()});
      attacks.observe(before, state);
      if (is_skipped(state.frame)) continue;
      const std::string frame = pyftg::encode_frame(state, 1, matchup, attacks);
      player.send(pyftg::processing_message({true, frame, undelayed}));
      answers.push_back(pyftg::read_key(player.packet()));
    }
    return answers;
  }

  ProgramRun dismiss_player(const Peer& player) {
    player.send({"\0", 1});
    return finish(*client_);
  }

  std::unique_ptr<Process> client_;

 private:
  pyftg::Link accepted_;
};

// Any frame that it misread would contradict its simulator, and be a warning.
TEST_F(Connect, ItPlaysWholeGamesUnderEitherRules) {
  for (const auto& [rules, side] : {std::pair{"4.50", "p1"}, {"7.1", "p2"}}) {
    serve({"--input-sync", "--limithp", "200", "200", "-r", "2", "--rules", rules}, rules);
    const ProgramRun outcome =
        run(connecting({quick_icebreaker, "--side", side, "--character", "FLOE", "--against", "fsm",
                        "--games", "2", "--versus", "BERG", "--rules", rules}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Json json = outcome.json();
    EXPECT_EQ(json["warnings"], Json::array());
    EXPECT_EQ(json["missed_frames"], 0);
    ASSERT_EQ(json["rounds"].size(), 4U);
    const std::string theirs = side == std::string_view("p1") ? "p2" : "p1";
    for (const Json& round : json["rounds"]) {
      EXPECT_EQ(round[theirs + "_hp"], 0);
      EXPECT_EQ(round[theirs + "_character"], "BERG");
    }
  }
}

TEST_F(Connect, ItFindsOutTheServersRules) {
  serve({"--input-sync", "-r", "1", "--rules", "7.1"});
  const Json warnings =
      run(connecting({"random", "--character", "FLOE", "--against", "fsm"})).json()["warnings"];
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(json_text(warnings), HasSubstr("has seen the rules of 7.1 at work"));
}

TEST_F(Connect, WhatItCannotPlayIsSaidAndTheGameGoesOn) {
  copy_character("BERG", "theirs/HERO");
  serve_quickly({"--blind-player", "0", "--characters", "theirs"});
  const ProgramRun blind = run(connecting({"fsm", "--character", "FLOE", "--against", "Keyboard"}));
  EXPECT_EQ(blind.status, 1);
  EXPECT_THAT(blind.err, HasSubstr("cannot see the fighters"));
  EXPECT_EQ(blind.json()["rounds"].size(), 3U);

  const Peer asker = start_games({"Keyboard", "b"}, 1, "HERO");
  const ProgramRun lacking = run(connecting({"fsm", "--side", "p2"}));
  EXPECT_EQ(lacking.status, 1);
  EXPECT_THAT(lacking.err, HasSubstr("no character 'HERO'"));
  EXPECT_EQ(lacking.json()["rounds"].size(), 3U);

  const ProgramRun refused =
      run(connecting({"fsm", "--character", "FLOE", "--against", "mcts:nonsense=1"}));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("refused the request"), HasSubstr("nonsense")));
}

TEST_F(Connect, ItCopesWithMissedFramesAndAMissingGameEnd) {
  const Peer player = accept_player({quick_icebreaker});
  for (int game = 0; game < 2; ++game) {
    const std::vector<Key> answers =
        show_frames(player, [](int frame) { return frame % 100 >= 50 && frame % 100 < 53; });
    EXPECT_TRUE(std::any_of(answers.end() - 100, answers.end(),
                            [](Key held) { return held != key::none; }));
  }
  const ProgramRun outcome = dismiss_player(player);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["missed_frames"], 24);
  EXPECT_EQ(outcome.json()["warnings"].size(), 2U);
  EXPECT_THAT(outcome.err, HasSubstr("The end of game 2 was never sent"));
}

TEST_F(Connect, ItNeverReadsTheUndelayedFrame) {
  const auto answers_with = [this](std::optional<std::string_view> undelayed) {
    const Peer player = accept_player({"minimax"});
    std::vector<Key> answers = show_frames(
        player, [](int) { return false; }, undelayed);
    EXPECT_EQ(dismiss_player(player).status, 0);
    return answers;
  };
  EXPECT_EQ(answers_with("\xff no frame at all"), answers_with({}));
}

// The official server would hang on a request for one of our characters.
TEST_F(Connect, WithoutAGameFolderItAsksForNothing) {
  serve_quickly();
  const ProgramRun outcome = run(connecting({"fsm", "--against", "Keyboard"}));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("Set FIGHTINGICE_HOME"));
  EXPECT_THAT(log(), AllOf(HasSubstr("There is no game here"), Not(HasSubstr("Game 1"))));
}

TEST_F(Connect, ItAsksAgainWhileTheServerIsStarting) {
  start_client({"fsm", "--character", "FLOE", "--against", "MctsAi23i"});
  accept(pyftg::Role::run_games)
      .send(pyftg::packet(pyftg::encode_reply("The game is not ready for running the game.")));
  accept(pyftg::Role::run_games).send(pyftg::packet(pyftg::encode_reply({})));
  const Peer player = accept(pyftg::Role::player);
  show_frames(player, [](int frame) { return frame > 5; });
  EXPECT_EQ(dismiss_player(player).status, 0);
}

TEST_F(Connect, ItGivesUpOnAStalledServer) {
  const auto expect_to_give_up = [this](int status) {
    const ProgramRun outcome = finish(*client_);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, HasSubstr("has sent nothing for 2 s"));
  };
  const Words asking{"fsm", "--patience", "2", "--character", "FLOE", "--against", "Keyboard"};
  start_client(asking);
  const Peer unanswered = accept(pyftg::Role::run_games);
  expect_to_give_up(2);

  start_client(asking);
  accept(pyftg::Role::run_games).send(pyftg::packet(pyftg::encode_reply({})));
  const Peer without_a_game = accept(pyftg::Role::player);
  expect_to_give_up(1);

  const std::string message = pyftg::initialize_message({{"FLOE", "FLOE"}, {"a", "b"}}, mirror());
  for (const std::size_t length : {message.size(), message.size() / 2, std::size_t{0}}) {
    const Peer player = accept_player({"fsm", "--patience", "2"});
    player.send(message.substr(0, length));
    expect_to_give_up(1);
  }
}

TEST_F(Connect, AServerThatBreaksOffIsAFailure) {
  const Peer player = accept_player({"fsm"});
  show_frames(player, [](int frame) { return frame > 5; });
  player.leave();
  const ProgramRun outcome = finish(*client_);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("closed the connection before the games were over"));
}

}  // namespace
}  // namespace icebreaker
