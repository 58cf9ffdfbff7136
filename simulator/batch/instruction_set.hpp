#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace icebreaker {

// `scalar` runs the reference step on each game in turn, so it needs no vector extension.
enum class InstructionSet : std::uint8_t { scalar, ssse3, avx2, avx512, neon };

std::string_view name_of(InstructionSet set);

// Those that this machine can run, slowest first, and no wider than any that ICEBREAKER_MAX_ISA
// names. So a name from another processor holds too.
std::vector<InstructionSet> supported_instruction_sets();

bool is_supported(InstructionSet set);

InstructionSet best_instruction_set();

}  // namespace icebreaker
