#pragma once

#include "harness/base/support/files.hpp"

namespace icebreaker {

// What it takes to run a Python where the user's files and variables are hidden.
struct Interpreter {
  fs::path program;             // Not a script that finds it, such as pyenv's.
  std::string added_path;       // What the user has added to its path, as for PYTHONPATH.
  std::vector<fs::path> files;  // The folders that it needs.
};

// Asks it, once. Any thread may call this. Throws InputError if it does not answer.
const Interpreter& interpreter_behind(const std::string& command);

}  // namespace icebreaker
