#include "harness/lineup/submissions/bot_search.hpp"

#include <unistd.h>

#include <algorithm>
#include <deque>

#include "harness/base/archive/archive.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/lineup/entrants/submission.hpp"

namespace icebreaker {
namespace {

using Standing = BotCandidate::Standing;

constexpr int deepest_bot = 6;
constexpr std::size_t most_entries_searched = 5000;

bool is_one_of(const fs::path& name, std::initializer_list<std::string_view> lower_case_names) {
  return std::ranges::count(lower_case_names, lower_case(name.string())) > 0;
}

// The bots that come with the game and with pyftg, and those kept to test against.
bool is_sample(const BotCandidate& candidate) {
  const fs::path stem = candidate.path.stem();
  if (is_one_of(stem, {"displayinfo", "kickai", "kickaiscr", "machete", "mctsai", "mctsai23i",
                       "mctsaizoning", "onesecondai", "randomai"}))
    return true;
  // The earlier entrants in the data/ai of 4.50.
  if (!candidate.is_script() &&
      is_one_of(stem, {"bcp", "diceai", "dora", "falzai", "haibuai", "jaybot_gm", "kotlintestagent",
                       "lgist_bot", "mogakumono", "muryfajarai", "punchai", "reiwathunder",
                       "rhea_pi", "simpleai", "thunder", "toothless", "tovor", "utalfighter"}))
    return true;
  fs::path folder = candidate.path.parent_path();
  for (int level = 0; level < candidate.depth; ++level, folder = folder.parent_path()) {
    if (is_one_of(folder.filename(), {"backup", "baselines", "examples", "old", "opponents",
                                      "samples", "test", "tests"}))
      return true;
  }
  return false;
}

bool is_jar(const fs::path& path) { return is_one_of(path.extension(), {".jar"}); }

// The classes that derive from pyftg's, and whether each has a subclass.
std::map<std::string, bool> bot_classes_in(const std::vector<BotCandidate>& candidates) {
  std::multimap<std::string, std::string> subclasses;
  for (const BotCandidate& candidate : candidates) {
    for (const auto& [name, bases] : candidate.source.classes) {
      for (const std::string& base : bases) subclasses.emplace(base, name);
    }
  }
  std::map<std::string, bool> bots;
  for (std::deque<std::string> open{"AIInterface"}; !open.empty(); open.pop_front()) {
    const auto [first, end] = subclasses.equal_range(open.front());
    for (auto each = first; each != end; ++each) {
      if (bots.emplace(each->second, subclasses.contains(each->second)).second)
        open.push_back(each->second);
    }
  }
  return bots;
}

Standing standing_of_script(const BotCandidate& script, bool has_base_class) {
  const PythonSource& source = script.source;
  // As a py4j bot does.
  const bool implements_the_interface = !has_base_class && source.uses("AIInterface") &&
                                        source.text.find("def processing") != std::string::npos;
  if (!script.bot_classes.empty() || implements_the_interface || source.has_act)
    return is_sample(script) ? Standing::sample_script : Standing::evident;
  if (source.is_launcher()) return Standing::launcher;
  if (is_one_of(script.path.stem(), {"bot"}) && !has_base_class) return Standing::evident;
  return source.has_function_of_two || has_base_class ? Standing::possible : Standing::unlikely;
}

Standing standing_of_program(const BotCandidate& program) {
  if (is_sample(program)) return Standing::unlikely;
  const bool lacks_its_class =
      is_jar(program.path) && !zip_entry(program.path, program.path.stem().string() + ".class");
  return lacks_its_class ? Standing::possible : Standing::evident;
}

struct Claim {
  Standing standing = Standing::launcher;
  int nearness = 0;  // Its own, or its launcher's.
  int launched = 0;  // 1 if a launcher names its class, and 2 if that imports its file too.
  bool is_named_as_the_bot = false;
  int kind = 0;  // A script beside a jar is its tool, and a function beside a class is its helper.

  auto operator<=>(const Claim&) const = default;
};

// With the bot as it would be typed.
std::pair<Claim, std::string> claim_of(const BotCandidate& candidate,
                                       const std::vector<const BotCandidate*>& launchers,
                                       const fs::path& folder) {
  const fs::path stem = candidate.path.stem();
  Claim claim{
      .standing = candidate.standing,
      .nearness = -candidate.depth,
      .is_named_as_the_bot = is_one_of(stem, {"bot", lower_case(folder.filename().string())}),
      .kind = !candidate.is_script()          ? 2
              : candidate.bot_classes.empty() ? 0
                                              : 1};
  if (is_one_of(stem, {"displayinfo"})) claim.kind = 0;  // It only watches.
  if (!candidate.is_script() && claim.is_named_as_the_bot) claim.standing = Standing::evident;
  std::set<std::string> launched;
  for (const BotCandidate* launcher : launchers) {
    for (const std::string& name : candidate.bot_classes) {
      if (!launcher->source.uses(name)) continue;
      launched.insert(name);
      claim.nearness = std::max(claim.nearness, -launcher->depth);
      claim.launched = std::max(claim.launched, launcher->source.imported.contains(stem) ? 2 : 1);
    }
  }
  const bool needs_member = candidate.bot_classes.size() > 1 && launched.size() == 1 &&
                            std::ranges::count(candidate.bot_classes, stem.string()) == 0;
  return {claim, candidate.path.string() + (needs_member ? ":" + *launched.begin() : "")};
}

}  // namespace

bool may_hold_a_bot(const fs::path& path) {
  return !is_hidden(path) && !path.filename().native().starts_with("__") &&
         !is_python_environment(path) &&
         !is_one_of(path.filename(), {"aidata", "dist-packages", "lib", "libs", "node_modules",
                                      "py4j", "pyftg", "runs", "site-packages", "venv"}) &&
         !(path.filename() == "written" && holds_runs(path.parent_path()));
}

bool could_be_a_bot(const fs::path& path) {
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable)) return has_profiles(path);
  return is_bot_by_name(path) &&
         !is_one_of(path.filename(), {"fightingice.jar", "gradle-wrapper.jar", "setup.py"});
}

std::vector<BotCandidate> judge_candidates(const std::vector<std::pair<fs::path, int>>& paths) {
  std::vector<BotCandidate> candidates;
  std::set<std::string> launched;
  for (const auto& [path, depth] : paths) {
    BotCandidate& candidate = candidates.emplace_back(BotCandidate{path, depth});
    if (candidate.is_script()) candidate.source = PythonSource(path);
    if (candidate.source.is_launcher())
      launched.insert(candidate.source.imported.begin(), candidate.source.imported.end());
  }
  const std::map<std::string, bool> bots = bot_classes_in(candidates);
  for (BotCandidate& candidate : candidates) {
    bool has_base_class = false;
    for (const auto& [name, bases] : candidate.source.classes) {
      const auto bot = bots.find(name);
      if (bot == bots.end()) continue;
      const bool is_base = bot->second && !launched.contains(name);
      has_base_class = has_base_class || is_base;
      if (!is_base) candidate.bot_classes.push_back(name);
    }
    candidate.standing = candidate.is_script() ? standing_of_script(candidate, has_base_class)
                                               : standing_of_program(candidate);
  }
  return candidates;
}

BotSearch search_for_bot(const fs::path& folder) {
  BotSearch search;
  std::vector<std::pair<fs::path, int>> found;
  std::size_t searched = 0;
  for (std::deque<std::pair<fs::path, int>> open{{folder, 0}};
       !open.empty() && searched < most_entries_searched; open.pop_front()) {
    const int depth = open.front().second;
    if (access(open.front().first.c_str(), R_OK | X_OK) != 0) continue;
    for (const fs::path& entry : list_folder(open.front().first)) {
      ++searched;
      if (!may_hold_a_bot(entry)) continue;
      if (could_be_a_bot(entry)) {
        found.emplace_back(entry, depth);
      } else if (!fs::is_directory(fs::symlink_status(entry))) {
        search.other_files.push_back(entry);
      } else if (depth < deepest_bot) {
        open.emplace_back(entry, depth + 1);
      }
    }
  }
  const std::vector<BotCandidate> candidates = judge_candidates(found);
  std::vector<const BotCandidate*> launchers;
  for (const BotCandidate& candidate : candidates) {
    if (candidate.source.is_launcher()) launchers.push_back(&candidate);
  }
  std::multimap<Claim, std::string, std::greater<>> claims;
  for (const BotCandidate& candidate : candidates) {
    // Even alone, a sample that lies in a copy of the game is not the student's work.
    const bool came_with_the_game =
        is_jar(candidate.path) && is_sample(candidate) && candidate.depth > 0 &&
        candidate.path.stem() != folder.filename() &&
        fs::exists(candidate.path.parent_path() / "../../FightingICE.jar");
    if (!came_with_the_game) claims.insert(claim_of(candidate, launchers, folder));
  }
  if (claims.empty()) return search;
  const Claim& best = claims.begin()->first;
  search.holds_a_sure_bot = best.standing >= Standing::sample_script || best.kind == 2;
  const bool is_settled = best.standing == Standing::evident && best.launched > 0;
  for (const auto& [claim, typed] : claims) {
    if (claim == best) {
      search.likeliest.push_back(typed);
    } else if (claim.standing == best.standing &&
               (!is_settled || claim.launched >= best.launched)) {
      search.passed_over.push_back(typed);
    }
  }
  return search;
}

}  // namespace icebreaker
