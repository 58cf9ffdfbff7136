// The page of `replay view`, in a headless browser.
#include "harness/game/analysis/replay_check.hpp"
#include "tests/support/browser.hpp"

namespace icebreaker {
namespace {

class Viewer : public BrowserTest {
 protected:
  // Plays a match, and writes its page as fight.html. Returns the rounds.
  Json view_match(const Words& arguments) {
    Json rounds = json_of(Words{"match"} + arguments + Words{"--replays", "out"})["rounds"];
    EXPECT_EQ(icebreaker({"replay", "view", replay(), "--out", "fight.html"}).status, 0);
    return rounds;
  }
  [[nodiscard]] std::string replay() const { return list_folder(path("out")).front(); }
};

TEST_F(Viewer, ItShowsUtilitysReasonsAsText) {
  write_file(path("rules.json"),
             R"({"format": "icebreaker-utility", "version": 1, "considerations": [
      {"name": "</script><b>Run", "when": "move DASH", "curve": 7}]})");
  json_of({"match", "utility:rules=rules.json,whim=0", "fsm", "--replays", "out"});
  ASSERT_EQ(icebreaker({"replay", "view", list_folder(path("out")).front(), "--out", "fight.html"})
                .status,
            0);
  EXPECT_THAT(in_page("fight.html", R"(
    for (let i = 0; i < 20; ++i) document.querySelector('.forward').click();
    return document.querySelector('.notes').textContent;)")
                  .get<std::string>(),
              HasSubstr("DASH scores 7\n  +7 </script><b>Run"));
}

TEST_F(Viewer, ItDrawsWhereAListenerTookTheFightersToBe) {
  view_match({"fsm", "blind:simulations=0", "--round-frames", "300"});
  const Json seen = in_page("fight.html", R"(
    seek(400);
    const withBelief = $('.stage').toDataURL();
    $('.belief').click();
    const recording = await Recording.open(pageData);
    const [{side, fighters}] = recording.beliefsAt(400);
    return {side, differs: withBelief !== $('.stage').toDataURL(),
            believed: fighters[1].body, real: recording.frame(400).fighters[1].body};)");
  EXPECT_EQ(seen["side"], 1);
  EXPECT_EQ(seen["differs"], true);
  EXPECT_EQ(seen["believed"], seen["real"]);
}

TEST_F(Viewer, ItPlaysPausesStepsAndScrubs) {
  const fs::path file = source_path("tests/simulator/replays/FLOE.dat");
  ASSERT_EQ(icebreaker({"replay", "view", file, "--out", "fight.html"}).status, 0);
  const Json seen = in_page("fight.html", R"(
    const picture = () => $('.stage').toDataURL();
    const seen = {frames: Number($('.scrubber').max) + 1};
    const opening = picture();
    $('.forward').click(); $('.forward').click(); $('.back').click();
    seen.stepped = $('output').value;
    $('.scrubber').value = 500; $('.scrubber').dispatchEvent(new Event('input'));
    seen.scrubbed = $('output').value;
    const withBoxes = picture();
    $('.boxes').click();
    seen.pictures = new Set([opening, withBoxes, picture()]).size;
    const framesPlayed = async (speed) => {
      const from = $('.scrubber').valueAsNumber;
      $('.speed').value = speed;
      $('.play').click(); await passTime(1000); $('.play').click();
      return $('.scrubber').valueAsNumber - from;
    };
    seen.slow = await framesPlayed(0.25);
    seen.fast = await framesPlayed(2);
    const paused = $('output').value;
    await passTime(1000);
    seen.stays_paused = $('output').value === paused;
    return seen;)");
  const Replay replay = parse_replay(read_file(file));
  EXPECT_EQ(seen["frames"], replay.frames.size());
  EXPECT_EQ(seen["stepped"], "Round 1, frame 1, HP 400 to 400");
  EXPECT_EQ(seen["scrubbed"], concat("Round 1, frame 500, HP ", replay.frames[500].p1.hp, " to ",
                                     replay.frames[500].p2.hp));
  EXPECT_EQ(seen["pictures"], 3);
  // The page draws every 16 ms, so a second ends up to a drawing short.
  EXPECT_NEAR(seen["slow"].get<int>(), 15, 1);
  EXPECT_NEAR(seen["fast"].get<int>(), 120, 2);
  EXPECT_EQ(seen["stays_paused"], true);
}

TEST_F(Viewer, AReplayOfOtherCharacterDataIsShownToItsEnd) {
  const fs::path file = source_path("tests/simulator/replays/BERG.dat");
  EXPECT_THAT(
      icebreaker({"replay", "view", file, "--character", "FLOE", "--out", "fight.html"}).err,
      HasSubstr("from the file alone"));
  const Json last = in_page("fight.html", R"(
    const scrubber = document.querySelector('.scrubber');
    scrubber.value = scrubber.max; scrubber.dispatchEvent(new Event('input'));
    return document.querySelector('output').value;)");
  const FrameRecord record = parse_replay(read_file(file)).frames.back();
  EXPECT_THAT(json_text(last), AllOf(HasSubstr("Round 3"),
                                     HasSubstr(concat("HP ", record.p1.hp, " to ", record.p2.hp))));
}

TEST_F(Viewer, KeysWorkAfterAnyClickAndTheAddressKeepsThePlace) {
  const Json rounds = view_match({"fsm", "random"});
  const Json seen = in_page(
      "fight.html", {R"(
    const frame = () => $('.scrubber').valueAsNumber;
    const seen = {};
    await click($('h1')); await press('ArrowRight'); await press('ArrowRight', true);
    seen.after_title = frame();
    await click($('.back')); await press('Space');
    seen.space = $('.play').textContent;
    await press('Space');
    seen.stopped_at = frame();
    seek(0); await press('KeyR');
    seen.round = frame();
    await until(() => location.hash === `#${frame()}`);
    sessionStorage.seen = JSON.stringify(seen);)",
                     "return {...JSON.parse(sessionStorage.seen), reloaded: $('output').value};"});
  EXPECT_EQ(seen["after_title"], 61);
  EXPECT_EQ(seen["space"], "Pause");
  EXPECT_GE(seen["stopped_at"], 60);
  EXPECT_EQ(seen["round"], rounds[0]["frames"]);
  EXPECT_EQ(seen["reloaded"], "Round 2, frame 0, HP 400 to 400");
}

TEST_F(Viewer, EachHitIsNamedMeasuredAndMarked) {
  view_match({"random", "random", "--rounds", "1"});
  const Json seen = in_page("fight.html", R"(
    const blows = [];
    for (let last = -1; ; ) {
      $('.next-hit').click();
      if ($('.scrubber').valueAsNumber === last) break;
      last = $('.scrubber').valueAsNumber;
      blows.push($('.p1 .blow').textContent);
    }
    return {blows, marks: $('.hits').getAttribute('d').split('M').length - 1};)");
  const Json moves = json_of({"replay", "stats", replay()})["p1"]["moves"];
  int hits = 0;
  for (const auto& [name, move] : moves.items()) {
    hits += move["hits"].get<int>();
    if (move["hits"] == 0) continue;
    EXPECT_THAT(json_text(seen["blows"]),
                testing::ContainsRegex(name + "(’s projectile)? hits for [0-9]+"));
  }
  EXPECT_THAT(json_text(seen["blows"]), HasSubstr("’s projectile hits for"));
  EXPECT_EQ(seen["marks"], hits);
}

TEST_F(Viewer, AKnockOutIsHeldAndNamesItsWinnerAndADecisionLeadsToItsMoment) {
  const Json rounds = view_match({"random", "ppo"});
  const Json seen = in_page("fight.html", R"(
    const seen = {title: $('h1').textContent, curve: all('.lead')[1].getBBox().height};
    await press('KeyR'); seek($('.scrubber').valueAsNumber - 30);
    $('.speed').value = 8;
    $('.play').click();
    const shown = new Set();
    new MutationObserver(() => shown.add($('.banner').textContent)).observe($('.banner'), {childList: true});
    await until(() => $('output').value.startsWith('Round 2'));
    seen.held = [...shown][0];
    seek(1e9);
    seen.last = $('.banner').textContent;
    await click($('.p1 button.decision'));
    return {...seen, decision: $('.scrubber').valueAsNumber};)");
  EXPECT_EQ(seen["title"], "random against ppo");
  EXPECT_GT(seen["curve"], 20);
  EXPECT_EQ(seen["held"], "K.O. ppo wins round 1");
  EXPECT_EQ(seen["last"], "K.O. ppo wins round 3\nppo wins the game, 3–0");
  EXPECT_EQ(seen["decision"], json_of({"replay", "analyse", replay()})["p1"][0]["frame"]);
}

TEST_F(Viewer, ItFitsALaptopAndAPhoneInEitherTheme) {
  view_match({"utility", "utility", "--rounds", "1"});
  const char* script = R"(
    seek(200);
    return [offScreen('.stage', '.timeline', '.controls > *', ...(innerWidth > 800 ? ['.notes pre'] : [])),
            document.documentElement.scrollWidth <= innerWidth, smallestText() >= 12, isDark()];)";
  EXPECT_EQ(json_text(in_page("fight.html", script)), "[[],true,true,false]");
  EXPECT_EQ(json_text(in_page("fight.html", {on_a_phone, "--dark", script})),
            "[[],true,true,true]");
}

TEST_F(Viewer, OnAPhoneTheFightIsLargeAndAHitBringsItIntoView) {
  view_match({"fsm", "random", "--rounds", "1"});
  for (const char* size : {on_a_phone, on_a_phone_sideways}) {
    const Json seen = in_page("fight.html", {size, R"(
      const hidden = offScreen('.stage', '.timeline', '.controls > *');
      await click(all('.big-hit').at(-1));
      return [hidden, offScreen('.stage'), $('.stage').clientHeight >= 200];)"});
    EXPECT_EQ(json_text(seen), "[[],[],true]") << size;
  }
}

TEST_F(Viewer, TheBiggestHitsAreListedAndAnOldHitIsDated) {
  view_match({"fsm", "random", "--rounds", "1"});
  const Json seen = in_page("fight.html", R"(
    const seen = {damage: texts('.big-hit b').map(parseFloat)};
    const caption = `.doings.${$('.big-hit').classList[1]} .blow`;
    await click($('.big-hit'));
    const frame = $('.scrubber').valueAsNumber;
    seen.now = $(caption).textContent;
    seek(frame + 1);
    return {...seen, frame, later: $(caption).textContent};)");
  const std::vector<FrameRecord> frames = parse_replay(read_file(replay())).frames;
  int most = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    for (const Side side : both_sides)
      most = std::max(most, frames[i - 1][side].hp - frames[i][side].hp);
  }
  ASSERT_EQ(seen["damage"].size(), 5U);
  EXPECT_EQ(seen["damage"][0], most);
  EXPECT_THAT(string_in(seen, "now"), testing::ContainsRegex(concat("^[A-Z].* hits for ", most)));
  EXPECT_EQ(seen["later"], "0.1 s ago: " + string_in(seen, "now"));
}

TEST_F(Viewer, TheBoxesSwitchIsReachedByKeyboard) {
  view_match({"fsm", "random", "--rounds", "1"});
  EXPECT_EQ(json_text(in_page("fight.html", R"(
    while (document.activeElement !== $('.boxes')) await press('Tab');
    await press('Space');
    const seen = [$('.boxes').checked, $('.play').textContent];
    await press('KeyB');
    return [...seen, $('.boxes').checked];)")),
            R"([false,"Play",true])");
}

TEST_F(Viewer, TimeModeACutFileAndAMismatchAreShown) {
  view_match({"fsm", "random", "--time-mode", "--rounds", "1"});
  Replay game = parse_replay(read_file(replay()));
  game.frames[300].p1.x += 1;
  game.frames.resize(500);
  write_file(path("cut.dat"), replay_bytes(game) + "abc");
  ASSERT_EQ(icebreaker({"replay", "view", "cut.dat"}).status, 0);
  EXPECT_THAT(
      json_text(in_page("cut.html",
                        "seek(1e9); return texts('.caution, .mode, .timeline text, .banner');")),
      AllOf(HasSubstr("Time mode"), HasSubstr("differs at frame 300"),
            HasSubstr("Not simulated from frame 300"), HasSubstr("cut short"),
            HasSubstr("The file ends before round 1 does")));
}

TEST_F(Viewer, FiguresAndAResultFromPartOfAGameSaySo) {
  const Json rounds = view_match({"fsm", "random"});
  Replay game = parse_replay(read_file(replay()));
  game.frames[300].p1.x += 1;
  game.frames.resize(rounds[0]["frames"]);
  write_file(path("part.dat"), replay_bytes(game));
  ASSERT_EQ(icebreaker({"replay", "view", "part.dat"}).status, 0);
  const Json seen = in_page("part.html", R"(
    seek(1e9);
    return {tables: texts('h2'), decisions: texts('.decisions h3'), text: $('main').textContent};)");
  EXPECT_THAT(seen["tables"].get<Words>(),
              AllOf(testing::SizeIs(4), testing::Each(testing::EndsWith("(part of the game)"))));
  EXPECT_EQ(seen["decisions"][0], "Costliest decisions before frame 300: P1");
  EXPECT_THAT(string_in(seen, "text"),
              AllOf(HasSubstr(concat("only 300 of ", game.frames.size(), " frames")),
                    HasSubstr("The file ends with P1 ahead, 1–0")));
}

TEST_F(Viewer, OfficialCharactersKeepTheirNamesWithoutTheirData) {
  Replay game = parse_replay(read_file(source_path("tests/simulator/replays/BERG.dat")));
  game.characters = {1, 2};
  write_file(path("official.dat"), replay_bytes(game));
  ASSERT_EQ(icebreaker({"replay", "view", "official.dat"}).status, 0);
  const Json seen = in_page("official.html",
                            "return [texts('.name'), $('.caution').textContent, texts('h2, h3')];");
  EXPECT_EQ(seen[2], Json::array());
  EXPECT_EQ(seen[0], Json::array({"P1 · GARNET", "P2 · LUD"}));
  EXPECT_THAT(json_text(seen[1]), HasSubstr("drawn with FLOE's body"));
}

}  // namespace
}  // namespace icebreaker
