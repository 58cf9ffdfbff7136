// `icebreaker play`, with headless Chromium as the person.
#include <arpa/inet.h>

#include <csignal>

#include "harness/base/support/descriptor.hpp"
#include "simulator/replay.hpp"
#include "tests/support/browser.hpp"

namespace icebreaker {
namespace {

class Play : public BrowserTest {
 protected:
  // Returns the page's address.
  std::string serve(const Words& arguments) {
    server_ = std::make_unique<Process>(Launch{
        .command =
            Words{program(), "play", "--no-browser", "--character", "FLOE", "--out", "games"} +
            arguments,
        .folder = path(),
        .log = path("server.log"),
        .environment = {{"FIGHTINGICE_HOME", ""}, {test_clock, "0"}}});
    while (!server_->wait(std::chrono::milliseconds(5)) &&
           contents("server.log").find("Ctrl-C") == std::string::npos) {
    }
    const std::string log = contents("server.log");
    return log.substr(0, log.find('\n'));
  }

  [[nodiscard]] Replay only_replay() const {
    for (const fs::path& file : list_folder(path("games"))) {
      if (file.extension() == ".dat") return parse_replay(read_file(file));
    }
    return {};
  }

  std::unique_ptr<Process> server_;
};

TEST_F(Play, AWholeRoundIsPlayedByKeyboardAndGamepadAndThenAnalysed) {
  const std::string address =
      serve({"random", "--rounds", "1", "--round-frames", "1200", "--hp", "5000"});
  const Json seen = in_page(address, R"(
    const seen = {levels: texts('.level option'), delays: []};
    await until(() => !$('.start').disabled);
    await click($('.start'));
    await until(() => playPage.drawn?.number > 10);
    seen.moves = tableUnder('Moves of FLOE').map((row) => row.slice(0, 2).join(' '));
    seen.hidden = offScreen('.stage', '.pause', '.give-up');
    const cap = (label) => all('.p1 kbd').find((key) => key.textContent === label);

    // A frame is counted when it reaches the page, since a slow page may not draw each one.
    let pressedOn;
    addEventListener('keydown', () => pressedOn = playPage.drawn.number);
    playPage.socket.addEventListener('message', () => {
      if (pressedOn === undefined || !(playPage.frame?.fighters[0].key & 2)) return;
      seen.delays.push(playPage.frame.number - pressedOn);
      pressedOn = undefined;
    });
    for (let i = 0; i < 4; ++i) {
      await asUser('keyboard', 'down', 'KeyX');
      await until(() => cap('B').matches('.held'));
      await asUser('keyboard', 'up', 'KeyX');
      await until(() => !cap('B').matches('.held'));
    }
    navigator.getGamepads = () => [null, {buttons: [{pressed: true}], axes: [0.9, 0]}];
    await until(() => cap('→').matches('.held') && cap('A').matches('.held'));
    const banner = $('.banner');
    new MutationObserver(() => seen.banner ||= banner.textContent).observe(banner, {childList: true, subtree: true});
    await until(() => $('.analyse'));
    return {...seen, result: $('.outcome h2').textContent, file: $('.file').textContent, analysis: $('.analyse').href};)");
  EXPECT_EQ(seen["levels"].size(), 7U);
  EXPECT_THAT(json_text(seen["moves"]), AllOf(HasSubstr("↓↘→ B STAND_D_DF_FB"),
                                              HasSubstr("→→ DASH"), HasSubstr("air ↑ A AIR_UA")));
  EXPECT_EQ(seen["hidden"], Json::array());
  EXPECT_THAT(seen["delays"].get<std::vector<int>>(),
              AllOf(testing::SizeIs(4), testing::Each(testing::Le(3))));
  EXPECT_THAT(string_in(seen, "banner"), testing::StartsWith("Time. "));
  EXPECT_THAT(string_in(seen, "result"), HasSubstr("game"));
  EXPECT_THAT(icebreaker({"replay", "verify", seen["file"]}).out, HasSubstr("1200 frames match"));
  EXPECT_EQ(only_replay().frames.back().p1.key, key::right | key::a);
  EXPECT_EQ(in_page(seen["analysis"], "return texts('h1, .decisions h3');"),
            Json::array(
                {"you against random", "Costliest decisions: you", "Costliest decisions: random"}));
}

TEST_F(Play, ItDrawsACharactersOwnPicturesAndPlaysItsSound) {
  fs::copy(source_path("simulator/characters/FLOE"), path("PAINTED"));
  for (const Action action : all_actions)
    write_file(path("PAINTED/graphics") / name_of(action) / "0.png",
               contents(source_path("docs/viewer.png")));
  const Json seen = in_page(serve({"fsm", "--character", "PAINTED"}), R"(
    await until(() => !$('.start').disabled);
    $('.game').value = 'PAINTED';
    let sprites = 0;
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function(...all) {
      ++sprites;
      draw.apply(this, all);
    };
    const blocks = [];
    playPage.speakers.play = (block) => blocks.push(new Int16Array(bytesOf(block).buffer));
    await click($('.start'));
    await until(() => playPage.drawn?.number > 10);
    await click($('.sound'));
    const [heard, frame] = [blocks.length, playPage.drawn.number];
    await until(() => playPage.drawn.number > frame + 5);
    Speakers.prototype.play.call(playPage.speakers, playPage.frame.sound);
    return {pictures: playPage.art.pictures.length, sprites, samples: blocks[5].length,
            peak: Math.max(...blocks[5]), unmuted: blocks.length - heard};)");
  EXPECT_EQ(seen["pictures"], 1);
  EXPECT_GE(seen["sprites"], 10);
  EXPECT_EQ(seen["samples"], 1600);
  EXPECT_GT(seen["peak"], 0);
  EXPECT_EQ(seen["unmuted"], 0);
}

TEST_F(Play, ClosingTheTabPausesAndCtrlCKeepsTheGame) {
  const std::string address =
      serve({"fsm", "--side", "p2", "--hp", "100000", "--round-frames", "54000"});
  const Json left = in_page(address, R"(
    await until(() => !$('.start').disabled);
    const level = $('.level').value;
    await click($('.start'));
    await until(() => playPage.drawn?.number > 10);
    playPage.socket.close();
    return [level, playPage.drawn.number];)");
  EXPECT_EQ(left[0], "fsm");
  const Json back = in_page(address, {on_a_phone, R"(
    await until(() => playPage.drawn);
    const seen = {frame: playPage.drawn.number, banner: $('.banner').textContent, names: texts('.name')};
    for (let i = 0; i < 20; ++i) await nextPaint();
    seen.later = playPage.drawn.number;
    await press('KeyZ');
    await until(() => playPage.drawn.number > seen.frame + 5);
    return seen;)"});
  EXPECT_LE(back["frame"], left[1].get<int>() + 2);
  EXPECT_EQ(back["later"], back["frame"]);
  EXPECT_THAT(string_in(back, "banner"), HasSubstr("Paused"));
  EXPECT_EQ(back["names"], Json::array({"fsm · FLOE", "you · FLOE"}));
  kill(server_->id(), SIGINT);
  ASSERT_TRUE(server_->wait(std::chrono::minutes(2)));
  const Replay replay = only_replay();
  EXPECT_GT(replay.frames.size(), back["frame"].get<std::size_t>() + 5);
  EXPECT_TRUE(
      std::ranges::any_of(replay.frames, [](const FrameRecord& f) { return f.p2.key == key::a; }));
}

TEST_F(Play, GivingUpLeadsBackToTheMenuAndAnotherGame) {
  const Json seen = in_page(serve({}), R"(
    await until(() => !$('.start').disabled);
    const seen = [];
    for (const [control, value, event] of [['.level', 'Champion', 'change'], ['.strength', 37, 'input']]) {
      $(control).value = value;
      $(control).dispatchEvent(new Event(event));
      seen.push($('.level').value + ' ' + $('.strength-text').textContent);
      await click($('.start'));
      await until(() => playPage.frame?.number > 3);
      seen.push(texts('.name')[1]);
      await click($('.give-up'));
      seen.push((await until(() => $('.outcome h2'))).textContent);
    }
    return seen;)");
  EXPECT_EQ(seen,
            Json::array({"Champion 100", "icebreaker · FLOE", "The game was stopped: you gave up.",
                         "Easy 37", "icebreaker:strength=37 · FLOE",
                         "The game was stopped: you gave up."}));
}

TEST_F(Play, FinishedRoundsOutliveAKill) {
  const std::string address = serve({"fsm", "--rounds", "4", "--round-frames", "30"});
  in_page(address, R"(
    await until(() => !$('.start').disabled);
    let round = 0;
    playPage.socket.addEventListener('message', ({data}) => {
      round = JSON.parse(data).round ?? round;
      if (round === 3) playPage.socket.close();
    });
    await click($('.start'));
    return await until(() => round === 3);)");
  kill(server_->id(), SIGKILL);
  ASSERT_TRUE(server_->wait(std::chrono::minutes(2)));
  EXPECT_EQ(list_folder(path("games")).size(), 1U);
  EXPECT_EQ(only_replay().frames.size(), 60U);
}

// The status line of our own server's answer.
std::string status_for(int port, const std::string& headers) {
  const Descriptor socket_end(socket(AF_INET, SOCK_STREAM, 0), "a socket");
  const sockaddr_in server{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  EXPECT_EQ(connect(socket_end.number(), reinterpret_cast<const sockaddr*>(&server), sizeof server),
            0);
  EXPECT_TRUE(socket_end.write_all("GET / HTTP/1.1\r\n" + headers + "\r\n"));
  return socket_end.read(12, std::chrono::minutes(2)).value_or("");
}

TEST_F(Play, OnlyItsOwnPageMayConnect) {
  const std::string address = serve({});
  ASSERT_THAT(address, testing::StartsWith("http://127.0.0.1:"));
  const int port = std::stoi(address.substr(address.rfind(':') + 1));
  const std::string ours = concat("127.0.0.1:", port);
  const auto upgrade = [&](const std::string& host, const std::string& origin) {
    return status_for(
        port, concat("Host: ", host, "\r\n", origin.empty() ? "" : "Origin: " + origin + "\r\n",
                     "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                     "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"));
  };
  EXPECT_EQ(upgrade(ours, "http://" + ours), "HTTP/1.1 101");
  for (const std::string& origin : Words{"", "null", "http://other.example", "http://127.0.0.1:1",
                                         "http://" + ours + ".example"})
    EXPECT_EQ(upgrade(ours, origin), "HTTP/1.1 403") << origin;
  const std::string rebound = concat("other.example:", port);
  EXPECT_EQ(upgrade(rebound, "http://" + rebound), "HTTP/1.1 403");
  EXPECT_EQ(status_for(port, "Host: " + rebound + "\r\n"), "HTTP/1.1 403");
  EXPECT_THAT(icebreaker({"play", "--port", to_text(port)}).err,
              HasSubstr("Choose another --port"));
}

}  // namespace
}  // namespace icebreaker
