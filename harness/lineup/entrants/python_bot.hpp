// Somebody's .py file as an entrant. What kind of bot it holds is known only once it is run.
#pragma once

#include "agents/parameters.hpp"
#include "harness/base/support/files.hpp"
#include "harness/lineup/catalogue/venue.hpp"

namespace icebreaker {

struct PythonBot {
  std::string file;  // Absolute, as are the interpreter and any value that names a file.
  std::string interpreter;
  std::string member;         // Its class or function. Empty if it has only one.
  ParameterValues values;     // For its constructor or function, and for the host.
  bool is_generator = false;  // It makes the sound, and does not play.

  [[nodiscard]] std::string name() const {
    return member.empty() ? fs::path(file).stem().string() : member;
  }
};

// From what --python was given, if anything. Throws InputError.
fs::path find_interpreter(const std::string& name);

// Whether it is a .py path, perhaps followed by ":Member,key=value,...".
bool names_python_bot(std::string_view typed);
// For one that is. Throws InputError if the file or the interpreter is missing.
PythonBot find_python_bot(std::string_view typed, const Venue& venue);

// The folder that counts as the bot's own: the working folder if the file is below it, or else the
// project or the package that it is part of.
fs::path project_of(const fs::path& file);

}  // namespace icebreaker
