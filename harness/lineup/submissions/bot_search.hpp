// Finds the bot in somebody's project, among its launchers, helpers, samples and libraries.
#pragma once

#include "harness/lineup/submissions/python_source.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

// A file that could be a bot, or a folder of profiles.
struct BotCandidate {
  // From the least likely to the most.
  enum class Standing : std::uint8_t { launcher, unlikely, possible, sample_script, evident };

  fs::path path;
  int depth = 0;
  Standing standing = Standing::unlikely;
  PythonSource source;
  std::vector<std::string> bot_classes;

  [[nodiscard]] bool is_script() const { return lower_case(path.extension().string()) == ".py"; }
};

// Neither hidden, nor a place for libraries, data or a run's results.
bool may_hold_a_bot(const fs::path& path);
bool could_be_a_bot(const fs::path& path);

// These are judged together, since one's class may extend another's.
std::vector<BotCandidate> judge_candidates(const std::vector<std::pair<fs::path, int>>& paths);

struct BotSearch {
  std::vector<std::string> likeliest;    // As they would be typed. Several if they are alike.
  std::vector<std::string> passed_over;  // Those that could as well have been meant.
  std::vector<fs::path> other_files;     // Which could be no bot.
  bool holds_a_sure_bot = false;
};

BotSearch search_for_bot(const fs::path& folder);

}  // namespace icebreaker
