#include "tests/serve/fixture.hpp"

namespace icebreaker {
namespace {

using Watching = SocketTest;

TEST_F(Watching, ASpectatorWhoComesWithTheRequestSeesTheFirstGame) {
  serve_quickly({"-r", "1"});
  for (const char* name : {"Keyboard", "MctsAi23i"}) {
    // As under asyncio, where the request is sent while the spectator is still connecting.
    const Peer spectator = open();
    const Peer asker = start_games({name, name}, 2);
    spectator.send(static_cast<char>(pyftg::Role::spectator) +
                   pyftg::packet(encode(pyftg::SpectatorRequest{.frames = true})));
    const std::vector<std::string> seen = spectator.play_out(std::nullopt);
    EXPECT_EQ(count_flags(seen, pyftg::Flag::initialize), 2);
    EXPECT_EQ(count_flags(seen, pyftg::Flag::processing), 60);
    EXPECT_EQ(asker.byte(), 0);
  }
}

TEST_F(Watching, TheRequestReturnsOnlyWhenItsSpectatorsHaveHandledEverything) {
  serve({"--input-sync", "-r", "1", "-f", "300"});
  pyftg::Network reader(512 << 10);
  for (const bool stays : {false, true}) {
    const Peer spectator(reader, reader.connect("127.0.0.1", port_, patience));
    spectator.send(static_cast<char>(pyftg::Role::spectator) +
                   pyftg::packet(encode(pyftg::SpectatorRequest{true, false, false, stays})));
    check_the_port();
    const Peer asker = start_games({"Keyboard", "Keyboard"}, 2);
    for (int frame = 0; frame < 600; ++frame) {
      // Its own network reads only when it has run out of messages.
      ASSERT_FALSE(asker.has_news()) << frame;
      static_cast<void>(spectator.next_frame());
    }
    const pyftg::Message last = pyftg::read_message(spectator.message().value_or(""));
    EXPECT_EQ(std::pair(last.flag, last.result.frames), std::pair(pyftg::Flag::game_end, 300));
    EXPECT_EQ(asker.byte(), 0);
  }
}

TEST_F(Watching, AStalledSpectatorIsWaitedForOnce) {
  serve({"--input-sync", "-r", "1", "-f", "300"});
  pyftg::Network never_polled(1);
  const pyftg::Link stalled = never_polled.connect("127.0.0.1", port_, patience);
  stalled->send(static_cast<char>(pyftg::Role::spectator) +
                pyftg::packet(encode(pyftg::SpectatorRequest{.frames = true, .keep_alive = true})));
  check_the_port();
  for (int turn = 0; turn < 2; ++turn)
    EXPECT_EQ(start_games({"Keyboard", "Keyboard"}, 3).byte(), 0);
  EXPECT_EQ(count_of(log(), "does not keep up"), 1U);
}

}  // namespace
}  // namespace icebreaker
