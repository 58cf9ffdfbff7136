#pragma once

#include <fstream>
#include <functional>

#include "harness/base/support/scratch_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

// A run's rounds as lines of JSON. There may be millions, so they wait in a file. To read them from
// the journal again would take a third as long as the cheapest games do.
class RoundSpool {
 public:
  void add(std::string_view line) { file_ << line << '\n'; }

  void for_each(const std::function<void(std::string_view)>& visit) {
    if (!file_.flush())
      throw InputError("Cannot write to ", scratch_parent().string(),
                       ". Make room or set TMPDIR, and the same command resumes.");
    std::ifstream lines(path_);
    for (std::string line; std::getline(lines, line);) visit(line);
  }

 private:
  ScratchFolder folder_;
  fs::path path_ = folder_.path() / "rounds";
  std::ofstream file_{path_};
};

}  // namespace icebreaker
