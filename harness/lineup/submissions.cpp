#include "harness/lineup/submissions.hpp"

#include <algorithm>

#include "harness/catalogue/profiles.hpp"
#include "harness/lineup/bot_search.hpp"
#include "harness/lineup/submission.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

bool has_extension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

bool is_archive(const fs::path& file) {
  return has_extension(file, {".7z", ".bz2", ".gz", ".rar", ".tar", ".tbz", ".tbz2", ".tgz", ".txz",
                              ".xz", ".zip", ".zst"});
}

// For a file that somebody may have handed in as a bot: what it is, and the remedy.
std::optional<std::string> why_it_cannot_play(const fs::path& file) {
  if (is_archive(file)) return "an archive. Unpack it into a folder of its own.";
  if (has_extension(file, {".ipynb"}))
    return "a notebook. Save its bot as a .py file, as 'jupyter nbconvert --to script' does.";
  if (has_extension(file, {".class", ".java", ".kt", ".scala"}))
    return "code for the JVM. Build it into a jar that is named after its class.";
  if (has_extension(file, {".cc", ".cpp"})) return "C++ source. Build it into a .bot file.";
  if (is_bot_by_name(file.stem()))
    return concat("named wrongly. If it is a bot, call it ", file.stem().string(), ".");
  return std::nullopt;
}

// What a teacher keeps beside the submissions.
bool is_document(const fs::path& file) {
  return has_extension(file, {"", ".csv", ".docx", ".html", ".jpg", ".json", ".log", ".md", ".ods",
                              ".pdf", ".png", ".sh", ".toml", ".txt", ".xlsx"});
}

fs::path unpacked_folder_of(fs::path archive) {
  archive.replace_extension();
  return has_extension(archive, {".tar"}) ? archive.replace_extension() : archive;
}

class Collection {
 public:
  explicit Collection(const fs::path& folder) : folder_(folder) {
    std::vector<std::pair<fs::path, int>> files;
    for (const fs::path& listed : list_folder(folder)) {
      fs::path entry = listed.lexically_normal();
      if (is_agent_name(entry.string())) entry = "." / entry;
      if (!may_hold_a_bot(entry)) continue;
      entries_.push_back(entry);
      if (could_be_a_bot(entry)) {
        files.emplace_back(entry, 0);
      } else if (std::error_code unreadable; fs::is_directory(entry, unreadable)) {
        folders_[entry] = search_for_bot(entry);
      }
    }
    // One at a time, so that nobody's file changes what another's is taken for.
    for (const auto& file : files) loose_[file.first] = judge_candidates({file}).front();
  }

  Submissions sort_out() && {
    for (const auto& [path, bot] : loose_) {
      if (bot.standing > BotCandidate::Standing::launcher && !fs::is_directory(path))
        give_files_to(bot);
    }
    for (const fs::path& entry : entries_) {
      if (loose_.contains(entry)) {
        enter_loose(loose_.at(entry));
      } else if (!is_used(entry)) {
        folders_.contains(entry) ? enter_folder(entry) : explain_file(entry);
      }
    }
    return std::move(found_);
  }

 private:
  // Whether it may be somebody's entry, which no other bot may see.
  [[nodiscard]] bool is_an_entry(const fs::path& entry) const {
    if (const auto file = loose_.find(entry); file != loose_.end())
      return !file->second.is_script() || file->second.standing > BotCandidate::Standing::possible;
    if (const auto folder = folders_.find(entry); folder != folders_.end())
      return folder->second.holds_a_sure_bot || holds_runs(entry);
    return why_it_cannot_play(entry).has_value();
  }

  [[nodiscard]] bool is_named_after_a_bot(const fs::path& entry) const {
    return std::ranges::any_of(loose_, [&](const auto& bot) {
      return bot.first != entry && bot.first.stem() == entry.stem() && !fs::is_directory(bot.first);
    });
  }

  [[nodiscard]] bool is_used(const fs::path& entry) const {
    const bool is_namesake = is_named_after_a_bot(entry) && !is_an_entry(entry);
    return is_namesake || users_.contains(entry) || fs::exists(entry.string() + ".jar");
  }

  void give_files_to(const BotCandidate& bot) {
    std::vector<std::string>& parts = found_.files_used[bot.path.filename()];
    if (!bot.is_script()) {
      for (const fs::path data : {"aiData", "data/aiData"}) {
        for (const fs::path& entry : list_folder(folder_ / data)) {
          if (!is_named_after_a_bot(entry)) parts.push_back(data / entry.filename());
        }
      }
      return;
    }
    std::set<fs::path> given{bot.path};
    for (std::vector<const PythonSource*> readers{&bot.source}; !readers.empty();) {
      const PythonSource& reader = *readers.back();
      readers.pop_back();
      for (const fs::path& entry : entries_) {
        if (!reader.refers_to(entry) || is_an_entry(entry) || is_named_after_a_bot(entry) ||
            !given.insert(entry).second)
          continue;
        parts.push_back(entry.filename());
        users_.emplace(entry, bot.path);
        if (loose_.contains(entry)) readers.push_back(&loose_.at(entry).source);
      }
    }
  }

  void enter_loose(const BotCandidate& bot) {
    if (bot.standing == BotCandidate::Standing::launcher)
      return leave_out(bot.path, "it launches bots, and holds none.");
    if (const auto user = users_.find(bot.path); user != users_.end())
      return leave_out(bot.path,
                       concat("it is taken to be a helper of ", user->second.string(), "."));
    found_.agents.push_back(bot.path);
  }

  void enter_folder(const fs::path& folder) {
    const BotSearch& search = folders_.at(folder);
    const std::vector<std::string>& bots = search.likeliest;
    if (bots.size() == 1) return found_.agents.push_back(bots.front());
    if (!bots.empty()) {
      return leave_out(
          folder,
          concat("it holds ", bots.size(), " files that could be its bot, such as ", bots[0],
                 " and ", bots[1], ". Call the right one bot.py, or name it after the folder."));
    }
    if (holds_runs(folder)) return;
    for (const fs::path& file : search.other_files) {
      if (const std::optional<std::string> reason = why_it_cannot_play(file))
        return leave_out(folder, concat(file.string(), " is ", *reason));
    }
    leave_out(folder, "it holds no .jar, .py or .bot file of its own.");
  }

  void explain_file(const fs::path& file) {
    if (is_archive(file) && fs::is_directory(unpacked_folder_of(file))) return;
    if (const std::optional<std::string> reason = why_it_cannot_play(file)) {
      if (is_archive(file) || !is_named_after_a_bot(file)) leave_out(file, "it is " + *reason);
    } else if (!is_document(file) && !is_bot_by_name(file)) {
      leave_out(file, "it is no .jar, .py or .bot file, and no bot names it.");
    }
  }

  void leave_out(const fs::path& entry, const std::string& reason) {
    found_.warnings.push_back(concat(entry.string(), " is left out: ", reason));
  }

  fs::path folder_;
  std::vector<fs::path> entries_;
  std::map<fs::path, BotCandidate> loose_;
  std::map<fs::path, BotSearch> folders_;
  std::map<fs::path, fs::path> users_;  // For a helper or a data file, the first bot that names it.
  Submissions found_;
};

}  // namespace

bool names_submissions(const std::string& typed) {
  std::error_code no_path;
  return fs::is_directory(typed, no_path) && !has_profiles(typed) && !is_agent_name(typed);
}

Submissions find_submissions(const fs::path& folder) {
  Submissions found = Collection(folder).sort_out();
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
