#include "simulator/batch/instruction_set.hpp"

#include <array>
#include <cstdlib>

#include "simulator/error.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

constexpr std::array<std::string_view, 4> set_names{"scalar", "ssse3", "avx2", "avx512"};

// The compiler's own check, because Highway's is in a shared library that the jar cannot need.
std::vector<InstructionSet> sets_of_this_processor() {
  std::vector sets{InstructionSet::scalar};
#ifdef __x86_64__
  if (!__builtin_cpu_supports("ssse3")) return sets;
  sets.push_back(InstructionSet::ssse3);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return sets;
  sets.push_back(InstructionSet::avx2);
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq")) {
    sets.push_back(InstructionSet::avx512);
  }
#endif
  return sets;
}

}  // namespace

std::string_view name_of(InstructionSet set) { return set_names[static_cast<std::size_t>(set)]; }

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector<InstructionSet> sets = sets_of_this_processor();
  const char* limit = std::getenv("ICEBREAKER_MAX_ISA");
  if (limit != nullptr && *limit != '\0') {
    const std::size_t highest = position_of(limit, set_names, "ICEBREAKER_MAX_ISA");
    sets.resize(std::min(sets.size(), highest + 1));
  }
  return sets;
}

InstructionSet best_instruction_set() {
  static const InstructionSet best = supported_instruction_sets().back();
  return best;
}

}  // namespace icebreaker
