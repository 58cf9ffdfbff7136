#include "harness/game/screen/canvas.hpp"

#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

Picture noise_picture(Random& random) {
  Picture picture{.width = random.between(1, 210), .height = random.between(1, 180)};
  picture.visible = {picture.width / 4, picture.height / 5, picture.width, picture.height};
  picture.plane_width = picture.width / Picture::interlace + 1;
  picture.plane_size = picture.plane_width * (picture.height / Picture::interlace + 1);
  picture.pixels.resize(std::size_t{picture.plane_size} * Picture::interlace * Picture::interlace);
  for (Pixel& pixel : picture.pixels)
    pixel = scaled(static_cast<Pixel>(random.next()) | 0xff000000,
                   std::clamp(random.between(-200, 500), 0, 255));
  return picture;
}

std::vector<std::uint8_t> collage(Canvas& canvas, ScreenShape shape, std::uint64_t seed) {
  Random random(seed);
  for (int i = 0; i < 6; ++i) {
    const Picture picture = noise_picture(random);
    const int left = random.between(-300, 1000);
    const int top = random.between(-300, 700);
    canvas.draw({&picture,
                 {left, top, left + random.between(1, 420), top + random.between(1, 350)},
                 static_cast<Placement::Mirror>(random.below(3)),
                 random.below(2) == 0});
    canvas.fill({left, top, left + 1, top + 200}, rgb(255, 0, 0));
  }
  std::vector<std::uint8_t> bytes(shape.size(), 99);
  canvas.finish(bytes);
  return bytes;
}

TEST(Canvas, ScalingByAlphaRoundsToTheNearest) {
  for (unsigned value = 0; value < 256; ++value) {
    for (unsigned factor = 0; factor < 256; ++factor)
      ASSERT_EQ(scaled(value * 0x01010101, factor), (value * factor + 127) / 255 * 0x01010101);
  }
}

TEST(Canvas, EveryInstructionSetDrawsTheSameAndLeavesNothingBehind) {
  for (const ScreenShape shape : {ScreenShape{96, 64, true},
                                  {96, 64},
                                  {84, 84, true},
                                  {12, 8, true},
                                  {3, 2, true},
                                  {160, 80, true}}) {
    for (const InstructionSet set : supported_instruction_sets()) {
      Canvas used(shape, set);
      for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Canvas fresh(shape, InstructionSet::scalar);
        ASSERT_EQ(collage(used, shape, seed), collage(fresh, shape, seed))
            << name_of(set) << " " << shape.width;
      }
    }
  }
}

}  // namespace
}  // namespace icebreaker
