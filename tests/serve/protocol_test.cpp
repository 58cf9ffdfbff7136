// What clients are sent, and what is logged, in games that go well.
#include "simulator/replay.hpp"
#include "tests/serve/fixture.hpp"

namespace icebreaker {
namespace {

using namespace std::string_literals;
using pyftg::Flag;
using pyftg::Role;

class Protocol : public SocketTest {
 protected:
  [[nodiscard]] fs::path only_log(const char* kind) const {
    const std::vector<fs::path> files = list_folder(path("log") / kind);
    EXPECT_EQ(files.size(), 1U) << kind;
    return files.at(0);
  }
};

// The frame in this field of a PROCESSING message, as the server numbers it. -1 if it is empty.
int frame_number(const std::string& message, int field) {
  static const Matchup matchup = mirror();
  const FrameData frame =
      pyftg::read_frame(field_of(message, field).value_or(""), matchup).value_or(FrameData());
  return frame.empty ? -1 : frame.state.frame - 1;
}

// Numbers the attacks' identifiers in the order that they appear.
class Renamer {
 public:
  std::string operator()(std::string message) {
    constexpr std::string_view tag = "\xca\x01\x24";
    constexpr std::size_t length = 36;
    for (std::size_t at = 0; (at = message.find(tag, at)) != std::string::npos; at += length) {
      at += tag.size();
      const auto entry = numbers_.try_emplace(message.substr(at, length), numbers_.size()).first;
      message.replace(at, length, concat("#", entry->second, std::string(length, ' ')), 0, length);
    }
    return message;
  }

 private:
  std::map<std::string, std::size_t> numbers_;
};

TEST_F(Protocol, TheCapturedGameComesOutByteForByte) {
  NEEDS_REFERENCE();
  const fs::path captured = reference_folder() / "v7.1";
  const std::string game = "server_GARNET_GARNET_hp400";
  const NamedText replay_file = read_file(captured / "replays/official" / (game + ".dat"));
  const Replay replay = parse_replay(replay_file);
  pyftg::Inbox official(1 << 20);
  official.add(run({"gzip", "-dc", captured / "wire" / (game + ".p1.gz")}).out);

  serve({"--lightweight-mode", "--pyftg-mode", "--input-sync", "--limithp", "400", "400", "--rules",
         "7.1", "--characters", reference_folder() / "characters/official"});
  const Peer asker = start_games({"a", "b"}, 1, "GARNET");
  const PerSide<Peer> players{join(Side::p1), join(Side::p2)};
  constexpr std::size_t silence = 26'520;
  constexpr std::size_t its_tag_and_length = 4;
  Renamer ours;
  Renamer theirs;
  std::size_t frames = 0;
  while (std::optional<std::string> message = players.p1.message()) {
    ASSERT_TRUE(players.p2.message());
    if (flag_of(*message) == Flag::processing) {
      ASSERT_EQ(field_of(*message, 6).value_or("").size(), silence);
      message->resize(message->size() - silence - its_tag_and_length);
      const PerSide<Key> keys = keys_of(replay.frames.at(++frames % replay.frames.size()));
      for (const Side side : both_sides) players[side].answer(keys[side]);
    }
    ASSERT_EQ(ours(*message), theirs(official.take_packet().value_or(""))) << "frame " << frames;
  }
  EXPECT_TRUE(official.is_empty());
  EXPECT_EQ(frames, replay.frames.size());
  EXPECT_EQ(asker.byte(), 0);
  EXPECT_TRUE(contents(only_log("replay")) == replay_file.text);
  EXPECT_EQ(contents(only_log("style")), contents(captured / "wire" / (game + ".style.csv")));
}

TEST_F(Protocol, FixedValuesHaveTheOfficialBytes) {
  EXPECT_EQ(pyftg::encode_reply({}), "\x12\x07Success");
  EXPECT_EQ(pyftg::encode_key(key::none), "");
  EXPECT_EQ(pyftg::encode_key(key::b), "\x10\x01");
  EXPECT_EQ(pyftg::read_key("\x20\x01\x38\x01"), key::up | key::left);
  EXPECT_EQ(pyftg::read_key("\x28\x01\x30\x01"), key::right | key::down);
  EXPECT_EQ(pyftg::result_message({{166, 128}, 3600}, 1, mirror()),
            "\x01\x0f\0\0\0\x08\x04\x42\x0b\x08\x01\x12\x04\xa6\x01\x80\x01\x18\x90\x1c"s);
}

TEST_F(Protocol, APlayerIsToldOfEachGameRoundAndFrame) {
  serve_quickly({"-r", "2", "--limithp", "300", "500"});
  const Peer player = join(Side::p2);
  const Peer asker = start_games({"Keyboard", "Mine"}, 2);
  const std::vector<std::string> messages = player.play_out(key::a);
  EXPECT_EQ(asker.byte(), 0);
  ASSERT_EQ(messages.size(), 2U * (1 + 2 * (30 + 1)));
  const pyftg::Message game = pyftg::read_message(messages[0]);
  EXPECT_EQ(
      std::tie(game.flag, game.max_hp.p1, game.max_hp.p2, game.players.p2, game.characters.p1),
      std::tuple(Flag::initialize, 300, 500, "Mine", "FLOE"));
  for (int frame = 0; frame < 30; ++frame) {
    EXPECT_EQ(frame_number(messages[1 + frame], 3), std::max(frame - 14, -1));
    EXPECT_EQ(frame_number(messages[1 + frame], 4), frame);
  }
  EXPECT_EQ(flag_of(messages[31]), Flag::round_end);
  const pyftg::Message end = pyftg::read_message(messages.back());
  EXPECT_EQ(std::tie(end.flag, end.round, end.result.hp.p2, end.result.frames),
            std::tuple(Flag::game_end, 2, 500, 30));

  EXPECT_EQ(list_folder(path("log/point")).size(), 2U);
  const std::vector<fs::path> replays = list_folder(path("log/replay"));
  ASSERT_EQ(replays.size(), 2U);
  EXPECT_THAT(replays[0].filename(), testing::StartsWith("HPMode_Keyboard_Mine_"));
  const Replay replay = parse_replay(read_file(replays[0]));
  EXPECT_EQ(keys_of(replay.frames.at(0)).p2, key::none);
  EXPECT_EQ(keys_of(replay.frames.at(1)).p2, key::a);
  EXPECT_EQ(keys_of(replay.frames.at(30)).p2, key::a) << "the last answer stays held";
  EXPECT_EQ(icebreaker({"replay", "verify", replays[0]}).status, 0);
}

// No load can make a game shorter.
TEST_F(Protocol, InRealTimeAFrameWaitsForItsTime) {
  serve({"-r", "1", "-f", "30"});
  const Peer player = join(Side::p1);
  const auto began = std::chrono::steady_clock::now();
  const Peer asker = start_games({"Late", "Keyboard"});
  static_cast<void>(player.play_out(std::nullopt));
  EXPECT_GE(std::chrono::steady_clock::now() - began, std::chrono::milliseconds(1600));
}

TEST_F(Protocol, InRealTimeALatePlayerIsNotWaitedFor) {
  environment_[test_clock] = "0";
  serve({"-r", "1", "-f", "30", "--patience", "600"});
  const Peer player = join(Side::p1);
  const Peer asker = start_games({"Late", "Keyboard"});
  const std::vector<std::string> messages = player.play_out(std::nullopt);
  EXPECT_EQ(count_flags(messages, Flag::processing), 1);
  EXPECT_EQ(count_flags(messages, Flag::game_end), 1);
  EXPECT_THAT(log(), HasSubstr("P1 missed 29 frames"));
  EXPECT_THAT(only_log("point").filename(), testing::StartsWith("TimeMode_Late_Keyboard_"));
}

TEST_F(Protocol, ABlindPlayerSeesNoFighters) {
  serve_quickly({"-r", "1", "--blind-player", "1"});
  for (const Side side : both_sides) {
    const Peer player = join(side);
    PerSide<std::string> names{"Keyboard", "Keyboard"};
    names[side] = "Mine";
    const Peer asker = start_games(names);
    const std::string last_frame = player.play_out().at(30);
    EXPECT_EQ(pyftg::read_frame(pyftg::read_message(last_frame).frame, mirror()).has_value(),
              side == Side::p1);
    EXPECT_EQ(frame_number(last_frame, 4), 29);
  }
}

TEST_F(Protocol, AFairServerShowsNobodyThePresent) {
  serve_quickly({"-r", "1", "--fair"});
  const Peer spectator = open(Role::spectator, encode(pyftg::SpectatorRequest{.frames = true}));
  check_the_port();
  const Peer asker = start_games({"Mine", "Keyboard"});
  const std::string last_frame = join(Side::p1).play_out().at(30);
  EXPECT_EQ(frame_number(last_frame, 3), 15);
  EXPECT_FALSE(field_of(last_frame, 4));
  EXPECT_EQ(frame_number(spectator.play_out(std::nullopt).at(30), 3), 15);
}

TEST_F(Protocol, SpectatorsGetWhatTheyAskForAndMayStay) {
  serve_quickly({"-r", "1"});
  const Peer stayer =
      open(Role::spectator, encode(pyftg::SpectatorRequest{.frames = true, .keep_alive = true}));
  const Peer listener = open(Role::spectator, encode(pyftg::SpectatorRequest{.audio = true}));
  check_the_port();
  const Peer asker = start_games({"Keyboard", "Keyboard"});
  const std::vector<std::string> heard = listener.play_out(std::nullopt);
  ASSERT_EQ(heard.size(), 32U);
  EXPECT_TRUE(field_of(heard[1], 6));
  EXPECT_FALSE(field_of(heard[1], 3));
  EXPECT_EQ(asker.byte(), 0);
  expect_to_serve_on();
  for (int frame = 0; frame < 60; ++frame) {
    const std::string seen = stayer.next_frame();
    EXPECT_EQ(frame_number(seen, 3), frame % 30);
    EXPECT_FALSE(field_of(seen, 6));
  }
}

TEST_F(Protocol, ANameMayBeAnAgentsOrOneThatTheUserGave) {
  write_file(path("my.json"), R"({"format": "icebreaker-profile", "version": 1, "agent": "fsm"})");
  serve({"--input-sync", "-r", "1", "-f", "300", "--agent", "Coach=my.json"});
  for (const char* name : {"icebreaker:simulations=8", "random", "Coach", "MctsAi23i"}) {
    SCOPED_TRACE(name);
    fs::remove_all(path("log"));
    EXPECT_EQ(start_games({"Keyboard", name}).byte(), 0);
    const Replay replay = parse_replay(read_file(only_log("replay")));
    EXPECT_TRUE(std::ranges::any_of(
        replay.frames, [](const FrameRecord& frame) { return keys_of(frame).p2 != key::none; }));
  }
  EXPECT_THAT(log(), HasSubstr("sample-mcts:playouts=23 stands in"));
}

TEST_F(Protocol, AScriptsOwnBotKeepsAnAgentsCommonName) {
  serve_quickly();
  const Peer player = join(Side::p1);
  check_the_port();
  const Peer asker = start_games({"Random", "Keyboard"});
  EXPECT_EQ(count_flags(player.play_out(), Flag::processing), 90);
  EXPECT_THAT(log(), HasSubstr("plays in place of our Random"));
}

TEST_F(Protocol, ServersRunSideBySideAndShutDownWhenAsked) {
  Process& first = serve_quickly();
  const int first_port = port_;
  const ProgramRun clash = icebreaker({"serve", "--port", to_text(port_)});
  EXPECT_EQ(clash.status, 2);
  EXPECT_THAT(clash.err, HasSubstr("another --port"));
  expect_to_serve_on();
  serve({"--input-sync", "-f", "30"}, "second");
  expect_to_serve_on();
  port_ = first_port;
  open().send("\5");
  EXPECT_TRUE(first.wait(patience) && first.succeeded());
  EXPECT_EQ(list_folder(path("log/replay")).size(), 2U);
}

TEST_F(Protocol, TheOfficialCommandLinePlaysWithoutAClient) {
  const Words official{"serve",        "--port", "0",   "--lightweight-mode",
                       "--input-sync", "--a1",   "fsm", "--c2",
                       "BERG",         "-n",     "2",   "-da",
                       "-df",          "-del"};
  const ProgramRun outcome = icebreaker(official);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("Game 2 of 2, fsm against Keyboard with FLOE v BERG"));
  const ProgramRun slow = icebreaker(official + Words{"--slow"});
  EXPECT_EQ(slow.status, 2);
  EXPECT_THAT(slow.err, HasSubstr("need the official server"));
}

TEST_F(Protocol, AnUnknownFlagGetsANote) {
  const ProgramRun outcome =
      icebreaker({"serve", "--grpc-port", "50051", "--port", "0", "--inputsync", "-x", "-dx",
                  "-del", "--fastmode", "--a1", "fsm", "--input-sync", "-r", "1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Did you mean '--input-sync'?"), HasSubstr("Game 1")));
  for (const char* word : {"--grpc-port", "50051", "--inputsync", "-x", "-dx", "--fastmode"})
    EXPECT_THAT(outcome.err, HasSubstr(concat("'", word, "' is not an option")));
  EXPECT_EQ(count_of(outcome.err, "is not an option"), 6U);
}

}  // namespace
}  // namespace icebreaker
