// A quick, seeded share of what tests/fuzz/run does.
#include "tests/fuzz/parsers.hpp"

#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

TEST(Parsers, ReadTheirSamplesAndRefuseDamageWithAMessage) {
  constexpr std::array<std::string_view, 8> pieces{"",  "-",    "9999", "1e300",
                                                   "[", "null", "\n",   "\xff\xff\xff\x7f"};
  for (const Parser& parser : all_parsers()) {
    const std::string sample = parser.sample();
    EXPECT_NO_THROW(parser.read(sample)) << parser.name;
    Random random(1);
    int refusals = 0;
    for (int trial = 0; trial < 150; ++trial) {
      std::string damaged = sample;
      const int at = random.below(trial % 2 == 0 ? static_cast<int>(sample.size()) : 16);
      damaged.replace(at, random.below(4), random.pick(pieces));
      refusals += error_of([&] { parser.read(damaged); }).starts_with("(nothing") ? 0 : 1;
    }
    EXPECT_GT(refusals, 0) << parser.name;
  }
}

}  // namespace
}  // namespace icebreaker
