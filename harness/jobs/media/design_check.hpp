// What is wrong with a sound design, and what it does not let a listener tell apart.
#pragma once

#include "harness/base/support/files.hpp"

namespace icebreaker {

struct DesignReport {
  struct Finding {
    std::string file;
    // "missing", "misnamed", "unreadable", "stereo", "silent", "format", "stray" or "unused".
    std::string kind;
    std::string text;  // A sentence, with the remedy.

    // The others change nothing in how Icebreaker plays it.
    [[nodiscard]] bool is_mistake() const {
      return kind != "format" && kind != "stray" && kind != "unused";
    }
  };
  struct Confusion {
    std::vector<std::string> cues;
    bool are_identical = true;
  };

  fs::path folder;
  int sounds_read = 0;
  std::vector<Finding> findings;
  std::vector<Confusion> confusions;
};

// Throws InputError if it is no folder.
DesignReport check_design(const fs::path& given);

}  // namespace icebreaker
