#pragma once

namespace icebreaker {

// The whole program.
int run_command_line(int argc, char** argv);

}  // namespace icebreaker
