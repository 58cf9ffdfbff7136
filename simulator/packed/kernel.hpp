#pragma once

#include "simulator/packed/legs.hpp"

namespace icebreaker::lanes {

// Null for the scalar set.
const LegQueue::Kernel* leg_kernel_for(InstructionSet set);

}  // namespace icebreaker::lanes
