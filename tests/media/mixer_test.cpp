#include "harness/game/sound/mixer.hpp"

#include "harness/game/sound/audio_data.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

using testing::FloatNear;

class Mixing : public testing::Test {
 protected:
  void give(Cue cue, std::vector<std::vector<float>> channels, int rate = sample_rate) {
    design_[cue] = sound_of({rate, std::move(channels)});
    lengths_ = design_.lengths(OpenAl::v1_23_1);
  }
  SoundBlock next_block() {
    BlockPlan plan;
    mixer_.advance(voices_, plan);
    SoundBlock block;
    plan.mix(OpenAl::v1_23_1, block);
    return block;
  }

  // All of it goes to the left ear, at full gain.
  static constexpr Bearing left{-1, 0};
  Sounds design_;
  SoundLengths lengths_{};
  Voices voices_{lengths_};
  Mixer mixer_{design_, OpenAl::v1_23_1};
};

TEST(Gains, AreThoseThatWereMeasuredInOpenAl) {
  struct Measured {
    Bearing bearing;
    Gains newer;
    Gains older;
  };
  for (const auto& [bearing, newer, older] : {Measured{{-480, 217}, {.1464, .0008}, {.1391, 0}},
                                              {{-120, 217}, {.1897, .0502}, {.1616, .0221}},
                                              {{0, 217}, {.1280, .1280}, {.0927, .0927}},
                                              {{240, 0}, {0, .2950}, {0, .2950}},
                                              {{0, 0}, {.5957, .5957}, {.7071, .7071}}}) {
    for (const auto& [version, wanted] :
         {std::pair{OpenAl::v1_23_1, newer}, {OpenAl::v1_17_2, older}}) {
      EXPECT_NEAR(gains_at(bearing, 1, version).left, wanted.left, 1e-4) << bearing.right;
      EXPECT_NEAR(gains_at(bearing, 1, version).right, wanted.right, 1e-4) << bearing.right;
    }
  }
  EXPECT_NEAR(gains_at({-240, -217}, 1, OpenAl::v1_23_1).right, .0130, 1e-4);
  EXPECT_NEAR(gains_at({-240, -217}, 1, OpenAl::v1_23_1).left, .2378, 1e-4);
  EXPECT_NEAR(gains_at({-240, -217}, 1, OpenAl::v1_19_1).left, .2367, 1e-4);
  EXPECT_EQ(gains_at({-400, 100}, 1, OpenAl::v1_19_1).right, 0);
  EXPECT_NEAR(gains_at({-120, 217}, 1, OpenAl::v1_19_1).right, .0502, 1e-4);
}

TEST_F(Mixing, ASoundKeepsItsLastValueAndThenFadesForOneMoreBlock) {
  give(Cue::guard, {{0.25, 0.5}});
  voices_.play(1, Cue::guard, left);
  const SoundBlock first = next_block();
  EXPECT_EQ(std::tuple(first[0], first[1], first[2], first[1598]), std::tuple(0.25, 0, 0.5, 0.5));
  EXPECT_TRUE(voices_.is_idle(1));
  const SoundBlock fade = next_block();
  EXPECT_EQ(std::tuple(fade[0], fade[64], fade[128]), std::tuple(0.5, 0.25, 0));
  EXPECT_EQ(next_block(), SoundBlock{});
}

TEST_F(Mixing, AStoppedVoiceHoldsItsQuietestSampleAndOneNeverHeardLeavesNothing) {
  std::vector<float> samples(2000, 1);
  samples[block_samples + 8] = 0.5;
  give(Cue::guard, {samples});
  voices_.play(1, Cue::guard, left);
  voices_.stop(1);
  EXPECT_EQ(next_block(), SoundBlock{});
  voices_.play(1, Cue::guard, left);
  next_block();
  voices_.stop(1);
  const SoundBlock fade = next_block();
  EXPECT_EQ(std::pair(fade[8], fade[64]), std::pair(60 / 64.0F, 0.25F));
}

TEST_F(Mixing, AMoveRampsAndAStereoFileHasNoPlace) {
  give(cue_of(Action::dash), {{1}});
  give(Cue::music, {{0.5}, {-0.25}});
  voices_.play(1, cue_of(Action::dash), left);
  next_block();
  voices_.move(1, {1, 0});
  const SoundBlock moved = next_block();
  EXPECT_EQ(std::tuple(moved[0], moved[32], moved[33], moved[129]), std::tuple(1, 0.75, 0.25, 1));
  voices_.play(1, Cue::music, {400, 200}, 0.5);
  const SoundBlock stereo = next_block();
  EXPECT_EQ(std::pair(stereo[200], stereo[201]), std::pair(0.25F, -0.125F));
}

// A cubic follows a straight line exactly, so the value tells the place.
TEST_F(Mixing, ALoopIsResampledAtTheSamePaceBeforeAndAfterTheBlocksThatAreKept) {
  constexpr int length = 50'000;
  std::vector<float> ramp(length);
  for (int i = 0; i < length; ++i) ramp[i] = static_cast<float>(i) / length;
  give(Cue::music, {ramp}, 44'100);
  voices_.play(0, Cue::music, left);
  for (std::int64_t block = 0; block < 3700; ++block) {
    const double place =
        static_cast<double>((block * block_samples + 5) * 60'211 % (std::int64_t{length} << 16)) /
        65'536;
    const float heard = next_block()[10];
    if (place < 2 || place > length - 3) continue;
    ASSERT_THAT(heard, FloatNear(static_cast<float>(place / length), 1e-6)) << block;
  }
}

TEST(GeneratorsAnswer, IsFloatsOrIntegersAndOtherwiseSilence) {
  SoundBlock block{};
  block[1599] = -1;
  EXPECT_EQ(block_in_answer(bytes_in(block)), block);
  EXPECT_EQ(block_in_answer(std::string(3198, '\0') + "\x01\x80"), block);
  EXPECT_EQ(block_in_answer(std::string(6401, 'a')), SoundBlock{});
}

}  // namespace
}  // namespace icebreaker
