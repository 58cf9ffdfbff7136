// match --official.
#pragma once

#include "harness/cli/shared_options.hpp"

namespace icebreaker {

ExitCode run_official_match(const EventOptions& options);

}  // namespace icebreaker
