// A quick, seeded share of what tests/fuzz/run does.
#include "tests/fuzz/parsers.hpp"

#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

TEST(Parsers, ReadTheirSamplesAndRefuseDamageWithAMessage) {
  constexpr std::array<std::string_view, 8> pieces{"",  "-",    "9999", "1e300",
                                                   "[", "null", "\n",   "\xff\xff\xff\x7f"};
  // Of 150. The rest is harmless, such as another digit in a number or a word in a comment.
  const std::map<std::string_view, int> least_refusals{
      {"character", 115}, {"replay", 65},  {"profile", 125}, {"utility", 120},  {"chain", 130},
      {"weights", 125},   {"habits", 125}, {"journal", 130}, {"requests", 125}, {"message", 125}};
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
    EXPECT_GE(refusals, least_refusals.at(parser.name)) << parser.name;
    EXPECT_THROW(parser.read(sample.substr(0, 10)), InputError) << parser.name;
  }
}

}  // namespace
}  // namespace icebreaker
