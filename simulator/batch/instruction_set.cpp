#include "simulator/batch/instruction_set.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "simulator/error.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

constexpr std::array<std::string_view, 5> set_names{"scalar", "ssse3", "avx2", "avx512", "neon"};
constexpr std::array<int, set_names.size()> vector_bits{0, 128, 256, 512, 128};

// The compiler's own check, because Highway's is in a shared library that the jar cannot need.
std::vector<InstructionSet> sets_of_this_processor() {
  std::vector sets{InstructionSet::scalar};
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("ssse3")) return sets;
  sets.push_back(InstructionSet::ssse3);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return sets;
  sets.push_back(InstructionSet::avx2);
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq")) {
    sets.push_back(InstructionSet::avx512);
  }
#elif defined(__aarch64__)
  sets.push_back(InstructionSet::neon);  // Every 64-bit ARM has it.
#endif
  return sets;
}

}  // namespace

std::string_view name_of(InstructionSet set) { return set_names[static_cast<std::size_t>(set)]; }

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector<InstructionSet> sets = sets_of_this_processor();
  const char* limit = std::getenv("ICEBREAKER_MAX_ISA");
  if (limit != nullptr && *limit != '\0') {
    const int widest = vector_bits[position_of(limit, set_names, "ICEBREAKER_MAX_ISA")];
    std::erase_if(sets, [&](InstructionSet set) {
      return vector_bits[static_cast<std::size_t>(set)] > widest;
    });
  }
  return sets;
}

bool is_supported(InstructionSet set) {
  static const std::vector<InstructionSet> sets = supported_instruction_sets();
  return std::ranges::find(sets, set) != sets.end();
}

InstructionSet best_instruction_set() {
  static const InstructionSet best = supported_instruction_sets().back();
  return best;
}

}  // namespace icebreaker
