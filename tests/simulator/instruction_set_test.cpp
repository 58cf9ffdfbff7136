#include "simulator/batch/instruction_set.hpp"

#include <cstdlib>

#include "simulator/batch/batch.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

std::vector<InstructionSet> sets_held_to(const char* limit) {
  constexpr const char* variable = "ICEBREAKER_MAX_ISA";
  const char* value = std::getenv(variable);
  const std::string before = value == nullptr ? "" : value;
  setenv(variable, limit, 1);
  std::vector<InstructionSet> sets = supported_instruction_sets();
  setenv(variable, before.c_str(), 1);
  return sets;
}

#ifdef __aarch64__
// Or the tests of each instruction set would pass with the scalar one alone.
TEST(InstructionSets, ArmHasNeon) {
  EXPECT_EQ(sets_held_to(""), (std::vector{InstructionSet::scalar, InstructionSet::neon}));
}
#endif

TEST(InstructionSets, ALimitIsAWidthOnAnyProcessor) {
  EXPECT_EQ(sets_held_to("scalar"), std::vector{InstructionSet::scalar});
  EXPECT_EQ(sets_held_to("neon").size(), std::min<std::size_t>(2, sets_held_to("").size()));
  EXPECT_EQ(sets_held_to("ssse3"), sets_held_to("neon"));
  EXPECT_EQ(sets_held_to("avx512"), sets_held_to(""));
}

TEST(InstructionSets, AnotherProcessorsIsRefused) {
  const InstructionSet foreign =
      is_supported(InstructionSet::neon) ? InstructionSet::ssse3 : InstructionSet::neon;
  EXPECT_THAT(error_of([&] { const BatchRules rules(mirror(), foreign); }),
              HasSubstr(concat("This processor has no ", name_of(foreign))));
}

}  // namespace
}  // namespace icebreaker
