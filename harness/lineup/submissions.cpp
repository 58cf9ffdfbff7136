#include "harness/lineup/submissions.hpp"

#include "harness/catalogue/profiles.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int deepest_bot = 4;  // As in NAME/NAME/data/ai/NAME.jar.

using Paths = std::vector<fs::path>;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

bool is_bot(const fs::path& path) {
  if (fs::is_directory(path)) return has_profiles(path);
  const std::string extension = extension_of(path);
  return (extension == ".jar" && path.filename() != "FightingICE.jar") || extension == ".py" ||
         extension == ".bot";
}

bool may_hold_a_bot(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  return !is_hidden(path) && !name.starts_with("__") && name != "lib" && name != "libs" &&
         name != "aidata";
}

// The nearest ones. Beside a jar, scripts are taken to be its tools.
Paths bots_in(const fs::path& submission) {
  Paths level{submission};
  Paths scripts;
  for (int depth = 0; depth < deepest_bot; ++depth) {
    Paths bots;
    Paths below;
    for (const fs::path& folder : level) {
      for (const fs::path& entry : list_folder(folder)) {
        if (may_hold_a_bot(entry) && (is_bot(entry) || fs::is_directory(entry)))
          (is_bot(entry) ? bots : below).push_back(entry);
      }
    }
    const auto first_script = std::stable_partition(
        bots.begin(), bots.end(), [](const fs::path& bot) { return extension_of(bot) != ".py"; });
    if (scripts.empty()) scripts.assign(first_script, bots.end());
    if (first_script != bots.begin()) return {bots.begin(), first_script};
    level = std::move(below);
  }
  return scripts;
}

}  // namespace

bool names_submissions(const std::string& typed) {
  std::error_code no_path;
  return fs::is_directory(typed, no_path) && !has_profiles(typed) && !is_agent_name(typed);
}

Submissions find_submissions(const fs::path& folder) {
  Submissions found;
  const auto leave_out = [&](const fs::path& entry, const std::string& reason) {
    found.warnings.push_back(concat(entry.string(), " is left out: ", reason));
  };
  for (const fs::path& listed : list_folder(folder)) {
    fs::path entry = listed.lexically_normal();
    if (is_agent_name(entry.string())) entry = "." / entry;
    if (!may_hold_a_bot(entry)) continue;
    const std::string extension = extension_of(entry);
    if (is_bot(entry)) {
      found.agents.push_back(entry);
    } else if (extension == ".zip" || extension == ".gz" || extension == ".rar" ||
               extension == ".7z") {
      if (!fs::is_directory(fs::path(entry).replace_extension()))
        leave_out(entry, "it is an archive. Unpack it into a folder of its own.");
    } else if (fs::is_directory(entry) && !fs::exists(entry.string() + ".jar")) {
      const Paths bots = bots_in(entry);
      if (bots.size() == 1) {
        found.agents.push_back(bots.front());
      } else {
        leave_out(entry,
                  bots.empty()
                      ? "it holds no .jar, .py or .bot file."
                      : concat("it holds ", bots.size(), " files that could be its bot, such as ",
                               bots.front().string(), ". Name the right one after the folder."));
      }
    }
  }
  if (found.agents.empty()) {
    throw InputError(
        folder.string(),
        " has no default.json, so it is no folder of profiles, and no .jar, .py or .bot "
        "file to enter.",
        found.warnings.empty() ? "" : " " + found.warnings.front());
  }
  return found;
}

}  // namespace icebreaker
