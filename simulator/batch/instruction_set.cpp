#include "simulator/batch/instruction_set.hpp"

#include <array>

namespace icebreaker {

std::string_view name_of(InstructionSet set) {
  constexpr std::array<std::string_view, 4> names{"scalar", "ssse3", "avx2", "avx512"};
  return names[static_cast<std::size_t>(set)];
}

// The compiler's own check, because Highway's is in a shared library that the jar cannot need.
std::vector<InstructionSet> supported_instruction_sets() {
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

InstructionSet best_instruction_set() {
  static const InstructionSet best = supported_instruction_sets().back();
  return best;
}

}  // namespace icebreaker
