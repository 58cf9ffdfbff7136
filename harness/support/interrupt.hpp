// Ctrl-C unwinds the program, so that child processes and scratch folders are cleaned up.
#pragma once

#include <stdexcept>

namespace icebreaker {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("Interrupted.") {}
};

// Also turns a closed pipe or an oversized file into an error of the write, rather than a signal.
void catch_interrupts();

void throw_if_interrupted();

}  // namespace icebreaker
