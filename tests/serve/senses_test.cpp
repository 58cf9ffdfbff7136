// The sound and the screen that a server sends.
#include <zlib.h>

#include "harness/game/sound/audio_data.hpp"
#include "tests/serve/fixture.hpp"

namespace icebreaker {
namespace {

class ServedSenses : public SocketTest {
 protected:
  Peer connect_generator() {
    Peer generator = open(pyftg::Role::sound, encode(pyftg::SpectatorRequest()));
    check_the_port();
    return generator;
  }
  static float first_sample(const std::string& message) {
    return block_in_raw(pyftg::read_message(message).raw_audio)[0];
  }
  static void send_level(const Peer& generator, float level) {
    SoundBlock block;
    block.fill(level);
    generator.send(pyftg::packet(bytes_in(block)));
  }
};

TEST_F(ServedSenses, AGeneratorsBlockIsHeardWithTheNextFrameButNotInTheNextRound) {
  serve_quickly({"-r", "2"});
  const Peer generator = connect_generator();
  const Peer player = join(Side::p1, "a");
  const Peer asker = start_games({"a", "Keyboard"});
  for (int played = 0; played < 60; ++played) {
    const std::string heard = player.next_frame();
    EXPECT_EQ(first_sample(heard), played % 30 == 0 ? 0 : played) << played;
    EXPECT_EQ(
        pyftg::read_blind_frame(pyftg::read_message(generator.next_frame()).frame).state.frame,
        played % 30 + 1);
    send_level(generator, static_cast<float>(played + 1));
    player.answer(key::none);
  }
  EXPECT_EQ(count_flags(generator.play_out(std::nullopt), pyftg::Flag::game_end), 1);
  EXPECT_EQ(asker.byte(), 0);
}

TEST_F(ServedSenses, AGeneratorThatLeavesCostsOnlyTheRestOfItsGamesSound) {
  serve_quickly({"-r", "1"});
  const Peer generator = connect_generator();
  const Peer player = join(Side::p1, "a");
  const Peer asker = start_games({"a", "Keyboard"}, 2);
  static_cast<void>(generator.next_frame());
  generator.leave();
  std::array<int, 2> sounding{};
  for (int played = 0; played < 60; ++played) {
    if (block_in_raw(pyftg::read_message(player.next_frame()).raw_audio) != SoundBlock{})
      ++sounding[played / 30];
    player.answer(key::none);
  }
  EXPECT_EQ(sounding, (std::array{0, 29}));
  EXPECT_THAT(log(), HasSubstr("the sound generator has left, so the rest of this game is silent"));
}

TEST_F(ServedSenses, AFairServerShowsNoGeneratorThePresent) {
  serve_quickly({"--fair"});
  EXPECT_TRUE(
      open(pyftg::Role::sound, encode(pyftg::SpectatorRequest())).is_closed_without_a_word());
  await_log("give it as --generator");
}

std::string picture_in(const std::string& message) {
  std::string packed = field_of(field_of(message, 5).value_or(""), 1).value_or("");
  std::string pixels(2 << 20, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(pixels.data()),
                  .avail_out = static_cast<uInt>(pixels.size())};
  inflateInit2(&stream, MAX_WBITS + 16);
  inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  return pixels.substr(0, stream.total_out);
}

TEST_F(ServedSenses, ASpectatorGetsTheWindowOfTheFrameBeforeOrOfTheDelayedOne) {
  for (const auto& [flag, first_drawn] : {std::pair{"--headless-mode", 1}, {"--fair", 15}}) {
    serve_quickly({"-r", "1", "--grey-bg", flag});
    const Peer spectator = watch({.screen = true});
    const Peer asker = start_games({"Keyboard", "Keyboard"});
    for (int frame = 0; frame < 30; ++frame) {
      const std::string picture = picture_in(spectator.next_frame());
      ASSERT_EQ(picture.size(), 960U * 640 * 3);
      EXPECT_EQ(picture[0], frame < first_drawn ? '\0' : '\x80') << flag << frame;
    }
  }
  serve_quickly({"--lightweight-mode"});
  const Peer spectator = watch({.screen = true});
  const Peer asker = start_games({"Keyboard", "Keyboard"});
  EXPECT_EQ(field_of(spectator.next_frame(), 5), "");
}

TEST_F(ServedSenses, MissingArtIsAnErrorThatCostsOnlyTheSpectatorsPicture) {
  make_folder(path("mine"));
  fs::copy(source_path("simulator/characters/FLOE"), path("mine/ZEN"));
  serve_quickly({"--characters", "mine", "--ice", ""});
  const Peer spectator = watch({.screen = true});
  const Peer asker = start_games({"Keyboard", "Keyboard"}, 2, "ZEN");
  EXPECT_EQ(count_flags(spectator.play_out(std::nullopt), pyftg::Flag::game_end), 2);
  EXPECT_EQ(count_of(log(), "Error: spectators get no picture. The pictures of ZEN were not found"),
            1U);
}

}  // namespace
}  // namespace icebreaker
