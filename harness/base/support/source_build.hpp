// A packaged program lacks a few things that only a build from the source has.
#pragma once

#include <string>

#include "harness/base/support/files.hpp"

namespace icebreaker {

// What to type to run this command in such a build. Every installation carries the source.
inline std::string from_source(const std::string& command) {
  const fs::path run = resource("source/run");
  if (std::error_code missing; fs::is_symlink(run, missing))
    return shell_word(fs::read_symlink(run).string()) + " " + command;
  return "cp -rT " + shell_word(resource("source").string()) +
         " ~/icebreaker-source && ~/icebreaker-source/run " + command;
}

}  // namespace icebreaker
