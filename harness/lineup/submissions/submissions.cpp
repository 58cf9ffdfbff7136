#include "harness/lineup/submissions/submissions.hpp"

#include <algorithm>

#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/lineup/entrants/submission.hpp"
#include "harness/lineup/submissions/bot_search.hpp"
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

bool is_a_report(const fs::path& file) {
  return has_extension(file, {".csv", ".docx", ".html", ".md", ".ods", ".pdf", ".xlsx"});
}

// What a teacher keeps beside the submissions.
bool is_document(const fs::path& file) {
  return is_a_report(file) ||
         has_extension(file, {"", ".jpg", ".json", ".log", ".png", ".sh", ".toml", ".txt"});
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
    for (auto& [path, candidate] : loose_) {
      if (is_a_common_base(candidate)) candidate.standing = BotCandidate::Standing::possible;
    }
  }

  Submissions sort_out() && {
    for (const auto& [path, bot] : loose_) {
      if (!fs::is_directory(path)) give_files_to(bot);
    }
    for (const fs::path& entry : entries_) {
      if (users_.contains(entry)) {
        explain_use(entry);
      } else if (loose_.contains(entry)) {
        enter_loose(loose_.at(entry));
      } else if (!owner_of_data(entry)) {
        folders_.contains(entry) ? enter_folder(entry) : explain_file(entry);
      }
    }
    return std::move(found_);
  }

 private:
  static bool extends(const BotCandidate& script, const BotCandidate& base) {
    return script.source.imports(base.path) &&
           std::ranges::any_of(script.source.classes, [&](const auto& each) {
             return std::ranges::find_first_of(each.second, base.bot_classes) != each.second.end();
           });
  }

  // One subclass does not make it so, or a student could take a rival out by extending it.
  [[nodiscard]] bool is_a_common_base(const BotCandidate& base) const {
    const auto subclasses =
        std::ranges::count_if(loose_, [&](const auto& each) { return extends(each.second, base); });
    const std::string name = lower_case(base.path.stem().string());
    return subclasses > 1 || (subclasses == 1 && name.find("base") != std::string::npos);
  }

  [[nodiscard]] bool is_a_sure_bot(const BotCandidate& file) const {
    return !file.is_script() || file.standing > BotCandidate::Standing::possible ||
           std::ranges::any_of(loose_,
                               [&](const auto& base) { return extends(file, base.second); });
  }

  // The loose bot that it is named after, as ann.npy and ann_model.npy are after ann.py.
  [[nodiscard]] std::optional<fs::path> owner_of(const fs::path& entry) const {
    const std::string name = entry.filename();
    std::optional<fs::path> owner;
    for (const auto& [path, bot] : loose_) {
      const std::string stem = path.stem();
      const bool matches = name.starts_with(stem) &&
                           std::isalnum(static_cast<unsigned char>(name[stem.size()])) == 0;
      if (matches && path != entry && !fs::is_directory(path) &&
          (!owner || stem.size() > owner->stem().native().size()))
        owner = path;
    }
    return owner;
  }

  // Whether it may be somebody's entry, which no other bot may see.
  [[nodiscard]] bool is_an_entry(const fs::path& entry, bool is_imported) const {
    if (const auto file = loose_.find(entry); file != loose_.end())
      return !is_imported || is_a_sure_bot(file->second);
    const auto folder = folders_.find(entry);
    if (folder == folders_.end()) return why_it_cannot_play(entry).has_value();
    const BotSearch& search = folder->second;
    return search.holds_a_sure_bot || holds_runs(entry) ||
           (!is_imported && !search.likeliest.empty()) ||
           std::ranges::any_of(search.other_files, [](const fs::path& file) {
             return why_it_cannot_play(file).has_value();
           });
  }

  // The same, for what could not be a bot. It may be an archive, as a saved model often is.
  [[nodiscard]] std::optional<fs::path> owner_of_data(const fs::path& entry) const {
    const auto folder = folders_.find(entry);
    const bool is_a_bot = folder != folders_.end()
                              ? folder->second.holds_a_sure_bot || holds_runs(entry)
                              : loose_.contains(entry);
    return is_a_bot ? std::nullopt : owner_of(entry);
  }

  void give_files_to(const BotCandidate& bot) {
    std::vector<std::string>& parts = found_.files_used[bot.path.filename()];
    std::set<fs::path> given{bot.path};
    for (const fs::path& entry : entries_) {
      if (owner_of_data(entry) == bot.path && given.insert(entry).second)
        parts.push_back(entry.filename());
    }
    if (!bot.is_script()) {
      for (const fs::path data : {"aiData", "data/aiData"}) {
        for (const fs::path& entry : list_folder(folder_ / data)) {
          if (owner_of(entry).value_or(bot.path) == bot.path)
            parts.push_back(data / entry.filename());
        }
      }
      return;
    }
    for (std::vector<const BotCandidate*> readers{&bot}; !readers.empty();) {
      const BotCandidate& reader = *readers.back();
      readers.pop_back();
      for (const fs::path& entry : entries_) {
        const bool is_imported = reader.source.imports(entry);
        if ((!is_imported && !reader.source.mentions(entry)) || is_an_entry(entry, is_imported))
          continue;
        // What bears no bot's name may be the teacher's own.
        const std::optional<fs::path> owner = owner_of(entry);
        if ((owner ? owner != bot.path && owner != reader.path : is_a_report(entry)) ||
            !given.insert(entry).second)
          continue;
        parts.push_back(entry.filename());
        users_[entry].insert(reader.path);
        if (loose_.contains(entry)) readers.push_back(&loose_.at(entry));
      }
    }
  }

  void explain_use(const fs::path& entry) {
    const std::set<fs::path>& users = users_.at(entry);
    const std::string first = users.begin()->string();
    if (loose_.contains(entry) ||
        (folders_.contains(entry) && !folders_.at(entry).likeliest.empty())) {
      leave_out(entry, concat("it is taken to be a helper of ", first, "."));
    } else if (users.size() > 1) {
      found_.warnings.push_back(
          concat(first, " and ", users.rbegin()->string(), " can both read ", entry.string(),
                 ". If it belongs to one, put the two in a folder of their own."));
    }
  }

  void enter_loose(const BotCandidate& bot) {
    if (bot.standing == BotCandidate::Standing::launcher)
      return leave_out(bot.path, "it launches bots, and holds none.");
    found_.agents.push_back(bot.path);
  }

  void enter_folder(const fs::path& folder) {
    const BotSearch& search = folders_.at(folder);
    const std::vector<std::string>& bots = search.likeliest;
    if (bots.size() == 1 && !search.passed_over.empty()) {
      found_.warnings.push_back(
          concat(bots.front(), " is entered, and not ", search.passed_over.front(),
                 ". If that is wrong, take the one that is not meant out of the folder."));
    }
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
      leave_out(file, "it is " + *reason);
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
  std::map<fs::path, std::set<fs::path>> users_;  // The scripts that name each helper or data file.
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
