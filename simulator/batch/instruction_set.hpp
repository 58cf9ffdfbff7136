#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace icebreaker {

// `scalar` runs the reference step on each game in turn, so it needs no vector extension.
enum class InstructionSet : std::uint8_t { scalar, ssse3, avx2, avx512 };

std::string_view name_of(InstructionSet set);

// Those that this machine can run, slowest first, up to any that ICEBREAKER_MAX_ISA names.
std::vector<InstructionSet> supported_instruction_sets();

InstructionSet best_instruction_set();

}  // namespace icebreaker
