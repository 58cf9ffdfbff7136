// `icebreaker play`, with a headless browser as the person.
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
    server_.reset();
    fs::remove(path("server.log"));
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
    seen.moves = all('.moves tr[title]').map(({cells, title}) => `${cells[0].textContent} ${title}`);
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
      await until(() => cap('X').matches('.held'));
      await asUser('keyboard', 'up', 'KeyX');
      await until(() => !cap('X').matches('.held'));
    }
    navigator.getGamepads = () => [null, {buttons: [{pressed: true}], axes: [0.9, 0]}];
    await until(() => cap('→').matches('.held') && cap('Ⓐ')?.matches('.held'));
    const banner = $('.banner');
    new MutationObserver(() => seen.banner ||= banner.textContent).observe(banner, {childList: true, subtree: true});
    await until(() => $('.analyse'));
    return {...seen, result: $('.outcome h2').textContent, file: $('.file').textContent, analysis: $('.analyse').href};)");
  EXPECT_EQ(seen["levels"].size(), 7U);
  EXPECT_THAT(json_text(seen["moves"]), AllOf(HasSubstr("↓↘→ X STAND_D_DF_FB"),
                                              HasSubstr("→→ DASH"), HasSubstr("↑ Z AIR_UA")));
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
            Json::array(
                {"Champion 100", "icebreaker · FLOE",
                 "The game was stopped: you gave up. icebreaker wins the game, 3–0.", "Easy 37",
                 "icebreaker:strength=37 · FLOE",
                 "The game was stopped: you gave up. icebreaker:strength=37 wins the game, 3–0."}));
}

TEST_F(Play, ItShowsTheReadersKeysTheScoreAndWhyAMoveDidNotComeOut) {
  const Json seen = in_page(serve({"fsm", "--hp", "100000", "--round-frames", "6000"}), R"(
    await until(() => !$('.start').disabled);
    await click($('.start'));
    await until(() => playPage.drawn?.number > 10);
    const seen = {clock: texts('.clock > *')};
    await until(() => playPage.drawn.fighters[0].action === 'STAND');
    await press('KeyL');
    await until(() => $('.advice').textContent);
    seen.advice = $('.advice').textContent;
    seen.keys = texts('.p1 kbd').join('');
    seen.kick = $('.moves tr[title=STAND_B] td').textContent;
    dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyZ', key: 'y'}));
    await nextPaint();
    seen.german = $('.moves tr[title=STAND_A] td').textContent;
    for (let i = 0; i < 4; ++i) await asUser('keyboard', 'down', 'Escape');
    return {...seen, paused: playPage.paused};)");
  EXPECT_EQ(seen["clock"], Json::array({"Round 1 of 3", "100", "Won 0–0"}));
  EXPECT_THAT(string_in(seen, "advice"), testing::StartsWith("L is only for the super move"));
  EXPECT_EQ(seen["keys"], "ASWDJKL");
  EXPECT_EQ(seen["kick"], "K");
  EXPECT_EQ(seen["german"], "Y");
  EXPECT_EQ(seen["paused"], true) << "a held Esc pauses once";
}

TEST_F(Play, AWinStandsIfTheWinnerGivesUpAfterwardsAndAReloadKeepsTheMenu) {
  write_file(path("idle.json"),
             R"({"format": "icebreaker-chain", "version": 1, "cells": ["do FORWARD_WALK"]})");
  const std::string address = serve({"chain:program=idle.json", "--hp", "400,1", "--rounds", "1"});
  const Json seen = in_page(address, {R"(
    await until(() => !$('.start').disabled);
    const seen = {};
    // The game waits for a round's last frame to be drawn, so this comes before the round's end.
    playPage.socket.addEventListener('message', ({data}) => {
      if (JSON.parse(data).is_last && playPage.games.length > 0) playPage.send({give_up: 1});
    });
    const draw = playPage.draw;
    playPage.draw = (frame) => {
      draw.call(playPage, frame);
      if (frame.is_last) seen.last = texts('.banner, .hp b, .score');
    };
    for (let game = 0; game < 2; ++game) {
      await click($('.start'));
      for (let i = 0; playPage.games.length === game; ++i) {
        playPage.send({key: i % 8 < 4 ? 1 : 0});
        await nextPaint();
      }
    }
    $('.strength').value = 37;
    $('.strength').dispatchEvent(new Event('input'));
    sessionStorage.seen = JSON.stringify(seen);)",
                                      R"(
    await until(() => $('.outcome h2'));
    return {...JSON.parse(sessionStorage.seen), result: $('.outcome h2').textContent,
            links: all('.analyse').map(({pathname}) => pathname),
            menu: `${$('.level').value} ${$('.strength-text').textContent}`};)"});
  EXPECT_EQ(seen["last"], Json::array({"400 HP", "Won 1–0", "0 HP", "K.O. You win round 1"}));
  EXPECT_EQ(seen["result"], "You win the game, 1–0.");
  EXPECT_EQ(seen["links"], Json::array({"/analysis/2", "/analysis/1"}));
  EXPECT_EQ(seen["menu"], "Easy 37");
}

TEST_F(Play, ThePageTellsAStoppedProgramFromAnotherTab) {
  const std::string address = serve({"fsm", "--hp", "100000", "--round-frames", "54000"});
  EXPECT_EQ(in_page(address, R"(
    await until(() => !$('.start').disabled);
    new WebSocket(playPage.socket.url);
    return (await until(() => $('.caution'))).textContent;)"),
            "Another tab has the game now. Reload this one to take it back.");
  const Json seen = in_page(address, {concat("--interrupt=", server_->id()), R"(
    await until(() => !$('.start').disabled);
    await click($('.start'));
    await until(() => playPage.drawn?.number > 10);
    await pressCtrlC();
    await until(() => $('.caution'));
    return {notice: $('.caution').textContent, file: $('.file').textContent, links: all('a, .start').length};)"});
  EXPECT_THAT(string_in(seen, "notice"), testing::StartsWith("The program has stopped. To play"));
  EXPECT_TRUE(fs::exists(path(string_in(seen, "file"))));
  EXPECT_EQ(seen["links"], 0);
}

TEST_F(Play, ItSaysWhenTheBotIsLoadingOrHasHung) {
  const Json seen = in_page(serve({"fsm"}), R"(
    await until(() => !$('.start').disabled);
    const send = playPage.send;
    playPage.send = () => {};
    $('.start').click();
    await passTime(2100);
    const seen = [$('.start').textContent];
    playPage.send = send;
    playPage.send({level: 0, game: 0, paused: 0});
    await until(() => playPage.drawn?.number > 3);
    playPage.socket.onmessage = null;
    playPage.frame = {...playPage.frame, bot_missed: 100};
    await nextPaint();
    return [...seen, $('.advice').textContent];)");
  EXPECT_EQ(seen[0], "The bot is loading (2 s)");
  EXPECT_THAT(seen[1].get<std::string>(), testing::StartsWith("The bot has not answered for 2 s"));
}

TEST_F(Play, OnAPhoneTheFightAndATouchPadFitAndWork) {
  for (const char* size : {on_a_phone, on_a_phone_sideways}) {
    const Json seen = in_page(serve({"fsm", "--hp", "100000"}), {size, R"(
      await until(() => !$('.start').disabled);
      await click($('.start'));
      await until(() => playPage.drawn?.number > 3);
      const touch = (node, pointerId) => {
        const {right, bottom} = node.getBoundingClientRect();
        node.dispatchEvent(new PointerEvent('pointerdown', {pointerId, clientX: right - 20, clientY: bottom - 20}));
      };
      touch($('.stick'), 1);
      touch($('.touch-button.b'), 2);
      await until(() => playPage.drawn.fighters[0].key);
      await until(() => playPage.drawn.fighters[0].key & 2);
      return {key: playPage.drawn.fighters[0].key, height: $('.stage').clientHeight,
              hidden: offScreen('.stage', '.stick', '.touch-button', '.pause')};)"});
    EXPECT_EQ(seen["key"], key::down | key::right | key::b) << size;
    EXPECT_GE(seen["height"], 200) << size;
    EXPECT_EQ(seen["hidden"], Json::array()) << size;
  }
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
