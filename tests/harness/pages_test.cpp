// The report and the viewer, in headless Chromium.
#include "simulator/replay.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Pages : public ProgramTest {
 protected:
  void SetUp() override {
    SKIP_UNLESS(is_installed("chromium") && is_installed("node"), "needs chromium and node");
  }

  // Runs the body of an async function in the page, and returns its result.
  Json in_page(const std::string& page, const std::string& script) {
    const ProgramRun outcome =
        run({"node", source_path("tests/harness/in_page.js"), path(page), script});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out, nullptr, false);
  }
};

TEST_F(Pages, TheViewerShowsUtilitysReasonsAsText) {
  write_file(path("rules.json"),
             R"({"format": "icebreaker-utility", "version": 1, "considerations": [
      {"name": "</script><b>Run", "when": "move DASH", "curve": 7}]})");
  json_of({"match", "utility:rules=rules.json,whim=0", "fsm", "--replays", "out"});
  ASSERT_EQ(icebreaker({"replay", "view", list_folder(path("out")).front(), "--out", "fight.html"})
                .status,
            0);
  EXPECT_THAT(in_page("fight.html", R"(
    await pageReady;
    for (let i = 0; i < 20; ++i) document.querySelector('.forward').click();
    return document.querySelector('.notes').textContent;)")
                  .get<std::string>(),
              HasSubstr("DASH scores 7\n  +7 </script><b>Run"));
}

TEST_F(Pages, TheViewerPlaysPausesStepsAndScrubs) {
  const fs::path file = source_path("tests/simulator/replays/FLOE.dat");
  ASSERT_EQ(icebreaker({"replay", "view", file, "--out", "fight.html"}).status, 0);
  const Json seen = in_page("fight.html", R"(
    await pageReady;
    const $ = (selector) => document.querySelector(selector);
    const wait = (ms) => new Promise((done) => setTimeout(done, ms));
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
      $('.play').click(); await wait(300); $('.play').click();
      return $('.scrubber').valueAsNumber - from;
    };
    seen.slow = await framesPlayed(0.25);
    seen.fast = await framesPlayed(8);
    const paused = $('output').value;
    await wait(100);
    seen.stays_paused = $('output').value === paused;
    return seen;)");
  const Replay replay = parse_replay(read_file(file));
  EXPECT_EQ(seen["frames"], replay.frames.size());
  EXPECT_EQ(seen["stepped"], "Round 1, frame 1, HP 400 to 400");
  EXPECT_EQ(seen["scrubbed"], concat("Round 1, frame 500, HP ", replay.frames[500].p1.hp, " to ",
                                     replay.frames[500].p2.hp));
  EXPECT_EQ(seen["pictures"], 3);
  EXPECT_GT(seen["slow"], 0);
  EXPECT_GT(seen["fast"], seen["slow"]);
  EXPECT_EQ(seen["stays_paused"], true);
}

TEST_F(Pages, AReplayOfOtherCharacterDataIsShownToItsEnd) {
  const fs::path file = source_path("tests/simulator/replays/BERG.dat");
  EXPECT_THAT(
      icebreaker({"replay", "view", file, "--character", "FLOE", "--out", "fight.html"}).err,
      HasSubstr("from the file alone"));
  const Json last = in_page("fight.html", R"(
    await pageReady;
    const scrubber = document.querySelector('.scrubber');
    scrubber.value = scrubber.max; scrubber.dispatchEvent(new Event('input'));
    return document.querySelector('output').value;)");
  const FrameRecord record = parse_replay(read_file(file)).frames.back();
  EXPECT_THAT(json_text(last), AllOf(HasSubstr("Round 3"),
                                     HasSubstr(concat("HP ", record.p1.hp, " to ", record.p2.hp))));
}

TEST_F(Pages, TheReportStandsAloneAndKeepsNamesAsText) {
  const std::string name = "<!--<script>/</script><img src=x onerror=document.title=1>.json";
  write_file(
      path(name),
      R"({"format": "icebreaker-profile", "version": 1, "agent": "mcts", "parameters": {"playouts": 30}})");
  json_of({"ladder", name, "random", "--games", "2", "--out", "out"});
  fs::rename(path("out/report.html"), path("moved.html"));
  const Json seen = in_page("moved.html", R"(
    const all = (selector) => [...document.querySelectorAll(selector)];
    all('.watch')[1].click();
    while (!document.querySelector('dialog output')) await new Promise((done) => setTimeout(done, 10));
    return {title: document.title, sections: all('h2').map((h) => h.textContent), leader: all('td')[0].textContent,
            markup: all('img').length + all('main script, dialog script').length, error_bars: all('svg path').length,
            dialog: all('dialog strong')[0].textContent, requests: performance.getEntriesByType('resource').length};)");
  EXPECT_EQ(seen["title"], "Icebreaker ladder");
  EXPECT_EQ(seen["sections"], Json::array({"Standings", "Pairings", "Cross table", "Ratings",
                                           "Time to a knock-out", "Games"}));
  EXPECT_EQ(seen["leader"], name);
  EXPECT_EQ(seen["dialog"], "Game 2: random against " + name);
  EXPECT_EQ(seen["markup"], 0);
  EXPECT_EQ(seen["error_bars"], 2);
  EXPECT_EQ(seen["requests"], 0);
}

}  // namespace
}  // namespace icebreaker
