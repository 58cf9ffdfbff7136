#pragma once

#include "simulator/batch/instruction_set.hpp"
#include "simulator/batch/lanes.hpp"

namespace icebreaker::lanes {

// Null for the scalar set.
Kernel kernel_for(InstructionSet set);

}  // namespace icebreaker::lanes
