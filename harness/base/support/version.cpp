#include "harness/base/support/version.hpp"

#include <fstream>

#include "harness/base/support/files.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

const std::string& project_commit() {
  static const std::string commit = [] {
    // Beside share/, which a program and a module that were built at different times may share.
    std::ifstream file(resource("commit.txt").parent_path().replace_filename("commit.txt"));
    std::string word;
    return file >> word ? word : "unknown";
  }();
  return commit;
}

std::string project_version() { return ICEBREAKER_VERSION; }

std::string version_text() { return concat(project_version(), " (commit ", project_commit(), ")"); }

}  // namespace icebreaker
