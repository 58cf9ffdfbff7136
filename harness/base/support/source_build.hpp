// A packaged program lacks a few things that only a build from the source has.
#pragma once

#include <string>

#include "harness/base/support/files.hpp"
#include "harness/base/support/version.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

// What to type to run this command in such a build. Every installation carries the source.
inline std::string from_source(const std::string& command) {
  const fs::path run = resource("source/run");
  if (std::error_code missing; fs::is_symlink(run, missing))
    return shell_word(fs::read_symlink(run).string()) + " " + command;
  const std::string copy = "~/icebreaker-" + project_version();
  return concat("cp -rT ", shell_word(resource("source").string()), " ", copy, " && ", copy,
                "/run ", command);
}

}  // namespace icebreaker
