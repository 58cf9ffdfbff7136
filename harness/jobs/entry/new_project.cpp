#include "harness/jobs/entry/new_project.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "harness/base/support/source_build.hpp"
#include "harness/jobs/entry/package.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

void write_new_project(const std::string& name, const fs::path& folder) {
  require_bot_name(name);
  require_unused_name(name);
  if (!fs::exists(resource("cmake"))) {
    throw InputError(
        "A bot in C++ needs Icebreaker's SDK, which the Python package lacks. On Debian or Ubuntu, "
        "this installs a compiler, builds the SDK and starts your bot:\n  ",
        from_source(concat("new ", name, " --out ", shell_word(folder.string()))));
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw InputError(folder.string(), " is already there. Choose another name, or give --out.");
  for (const fs::path& file : list_folder(resource("template"))) {
    std::string text = read_file(file).text;
    boost::replace_all(text, "MyBot", name);
    boost::replace_all(text, "@VERSION@", ICEBREAKER_VERSION);
    boost::replace_all(text, "@HINT@", resource("cmake").string());
    write_file(folder / file.filename(), text);
  }
}

}  // namespace icebreaker
