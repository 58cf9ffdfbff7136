// TestScene, as a bot's author uses it.
#include <icebreaker/testing.hpp>

#include "simulator/replay.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

TEST(TestScene, AskedTheSameBotAnswersByTheSituation) {
  TestScene scene("FLOE", source_path("simulator/characters/BERG").string());
  EXPECT_EQ(scene.matchup.characters.p2.name, "BERG");
  scene.state.fighters.p1.hp = 7;
  EXPECT_EQ(distance_x(scene.apart(700).state, scene.matchup), 700);
  EXPECT_EQ(scene.state.fighters.p1.hp, 7);
  const std::optional<Action> from_afar = scene.answer("utility:whim=0");
  EXPECT_NE(scene.apart(90).answer("utility:whim=0"), from_afar);
  EXPECT_EQ(scene.begin(Side::p1, Action::stand_recov).answer("utility"), std::nullopt);
  EXPECT_NE(scene.answer("utility", Side::p2), std::nullopt);
  EXPECT_NE(scene.wait(60).answer("utility"), std::nullopt);
  EXPECT_THAT(error_of([&] { static_cast<void>(scene.answer("utilty")); }), HasSubstr("utility"));
  EXPECT_THAT(error_of([] { TestScene("FLOW"); }), HasSubstr("FLOE"));
}

TEST(TestScene, AReplaysFrameIsTakenAsTheFileHasIt) {
  const std::string file = source_path("tests/simulator/replays/SLEET.dat");
  const Replay replay = parse_replay(read_file(file));
  const int frame = static_cast<int>(replay.frames.size()) - 200;
  const TestScene scene = TestScene::from_replay(file, frame);
  EXPECT_EQ(scene.matchup.characters.p1.name, "SLEET");
  EXPECT_TRUE(record_of(scene.state) == replay.frames[frame]);
  EXPECT_THAT(error_of([&] { TestScene::from_replay(file, frame + 200); }),
              HasSubstr("cannot be taken"));
}

}  // namespace
}  // namespace icebreaker
