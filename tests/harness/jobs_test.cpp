// The jobs as a library, with no command line.
#include "harness/jobs/ladder/jobs.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/media/video.hpp"
#include "harness/jobs/tuning/tuner.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Jobs : public ProgramTest {
 protected:
  template <class Config>
  Config brief(const std::string& folder) {
    Config config;
    config.characters = {"FLOE"};
    config.terms.round_frames = 200;
    config.out = path(folder);
    config.jobs = 2;
    return config;
  }
};

TEST_F(Jobs, ALadderPrintsNothingStopsWhenAskedAndGivesTheCommandsResults) {
  auto config = brief<LadderConfig>("library");
  config.agents = {"utility", "random"};
  config.games = 2000;
  std::stop_source source;
  const auto stop = [&](const Progress& progress) {
    EXPECT_EQ(progress.total, 2000);
    EXPECT_THAT(progress.status(), testing::StartsWith("utility has won "));
    source.request_stop();
  };
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  EXPECT_THROW(run_ladder(config, {.on_progress = stop, .stop = source.get_token()}), Interrupted);
  const std::size_t lines = count_of(contents("library/journal.jsonl"), "\n");
  const RatingResult result = run_ladder(config);
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_LT(lines, 2000U);
  Json rounds = Json::array();
  result.for_each_round([&](std::string_view round) { rounds.push_back(Json::parse(round)); });
  const Json printed = json_of({"ladder", "utility", "random", "--games", "2000", "--character",
                                "FLOE", "--round-frames", "200"});
  EXPECT_TRUE(result.is_complete);
  EXPECT_EQ(result.json.at("standings"), printed.at("standings"));
  EXPECT_TRUE(rounds == printed.at("rounds"));
}

TEST_F(Jobs, TuningReportsThroughItsCallbacks) {
  auto config = brief<TuneConfig>("run");
  config.agent = "fsm";
  config.against = {"random"};
  config.profiles = path("mine");
  config.settings = "generations=1,population=2,games=1,confirmation=2";
  std::string said;
  std::int64_t games = 0;
  const Json result =
      run_tuning(config, {[&](const std::string& line) { said += line; },
                          [&](const Progress& progress) { games = progress.done; }});
  EXPECT_EQ(result.at("profiles").size(), 1U);
  EXPECT_EQ(games, 6);
  EXPECT_THAT(said, HasSubstr("history.html"));
}

TEST_F(Jobs, AChangedParameterIsRefusedByTheNameThatTheUserKnows) {
  const auto error_with = [&](const char* simulations) {
    write_file(path("mine.json"), profile_text({{"icebreaker", {{"simulations", simulations}}}}));
    auto config = brief<RatingConfig>("out");
    config.agents = {path("mine.json"), "fsm"};
    return error_of([&] { run_match(config); });
  };
  EXPECT_THAT(error_with("4"), testing::StartsWith("(nothing"));
  EXPECT_THAT(error_with("4.0"), testing::StartsWith("(nothing"));
  EXPECT_THAT(error_with("8"),
              AllOf(HasSubstr("\n  simulations of "), HasSubstr(": 4 there, 8 now")));
}

TEST_F(Jobs, AVideoReportsItsProgressInFull) {
  SKIP_UNLESS(is_installed("ffmpeg"), "needs ffmpeg");
  Catalogue catalogue({});
  OpenedReplay opened = open_replay(source_path("tests/simulator/replays/FLOE.dat"), catalogue, {});
  opened.replay.frames.resize(5);
  std::vector<std::string> lines;
  const auto report = [&](const Progress& progress) {
    lines.push_back(concat(progress.done, " ", progress.status()));
  };
  write_video(opened, verify(opened.replay, opened.matchup), {}, path("game.webm"),
              {.on_progress = report});
  EXPECT_THAT(lines, AllOf(testing::SizeIs(5), testing::Contains("5 round 1")));
  EXPECT_THAT(contents("game.webm"), HasSubstr("webm"));
}

}  // namespace
}  // namespace icebreaker
