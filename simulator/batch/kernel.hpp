#pragma once

#include "simulator/batch/instruction_set.hpp"
#include "simulator/batch/lanes.hpp"

namespace icebreaker::lanes {

// Null for the scalar set.
const Kernels* kernels_for(InstructionSet set);

}  // namespace icebreaker::lanes
