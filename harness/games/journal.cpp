#include "harness/games/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "harness/games/code_fingerprint.hpp"
#include "harness/games/game_json.hpp"
#include "harness/support/interrupt.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr FileFormat format{"icebreaker-journal", 3};

// A killed program loses nothing. This bounds what a power cut can lose.
constexpr std::chrono::seconds sync_interval{2};

// Calls visit(line, number) for each line that has its line break, and returns their size in bytes.
template <class Visit>
std::int64_t read_whole_lines(const fs::path& path, Visit visit) {
  std::ifstream in(path, std::ios::binary);
  std::vector<char> buffer(max_text_bytes);
  std::int64_t size = 0;
  for (std::int64_t number = 1; in.getline(buffer.data(), std::ssize(buffer)).good(); ++number) {
    throw_if_interrupted();
    size += in.gcount();
    const std::string_view line =
        trimmed({buffer.data(), static_cast<std::size_t>(in.gcount() - 1)});
    if (!line.empty() && !visit(line, number)) return size;
  }
  if (!in.eof())
    throw InputError(path.string(),
                     " has a line of over 1 MB, so it is no journal. Choose another --out.");
  return size;
}

bool holds_settings(std::string_view line) { return line.starts_with(R"({"format")"); }
bool holds_files(std::string_view line) { return line.starts_with(R"({"loaded")"); }

// A path that is not UTF-8 is kept as a list of its bytes.
Json path_json(const std::string& path) {
  return as_journalled(path) == path ? Json(path)
                                     : Json(std::vector<std::uint8_t>(path.begin(), path.end()));
}

std::string path_from(const Json& json) {
  if (json.is_string()) return json;
  const std::vector<std::uint8_t> bytes = json;
  return {bytes.begin(), bytes.end()};
}

// The last whole line of settings, and the size of all the whole lines.
std::pair<std::optional<std::string>, std::int64_t> survey(const fs::path& path) {
  std::optional<std::string> settings;
  const std::int64_t size = read_whole_lines(path, [&](std::string_view line, std::int64_t) {
    if (!settings || holds_settings(line)) settings = line;
    return true;
  });
  return {settings, size};
}

bool begins_with(const Json& list, const Json& start) {
  return start.is_array() && start.size() < list.size() &&
         std::equal(start.begin(), start.end(), list.begin());
}

}  // namespace

Json journalled_settings(const fs::path& path) {
  const std::optional<std::string> line =
      fs::is_regular_file(path) ? survey(path).first : std::nullopt;
  const Json settings = line ? parse_json_file({path.string(), *line}, format)["settings"] : Json();
  return settings.is_object() ? settings : Json::object();
}

bool has_games_of_another_build(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  const std::string ours = concat(R"("code":")", code_fingerprint, "\"");
  bool found = false;
  read_whole_lines(path, [&](std::string_view line, std::int64_t /*number*/) {
    found = line.starts_with(R"({"game")") && line.find(ours) == line.npos;
    return !found;
  });
  return found;
}

Descriptor open_alone(const fs::path& path) {
  make_folder(path.parent_path());
  const int opened = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (opened < 0)
    throw InputError("Cannot write ", path.string(), ": ", std::strerror(errno),
                     ". Choose another --out.");
  Descriptor file(opened, path);
  if (flock(opened, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("Another run is using ", path.parent_path().string(),
                     ". Wait for it, or choose another --out.");
  }
  return file;
}

void require_same_settings(const Json& header, const Json& settings, const fs::path& folder) {
  const Json wanted = Json::parse(json_text(settings));
  const Json stored = header.contains("settings") && header["settings"].is_object()
                          ? header["settings"]
                          : Json::object();
  // The first release played only the competition's games, and did not record that.
  const Json unrecorded = settings_of({GameSpec()});
  std::string differences;
  bool are_all_files = true;
  for (const auto& [name, value] : wanted.items()) {
    // The names are compared on their own, and version 1 did not record all their contents.
    if (name.starts_with("contents of ") && !stored.contains(name)) continue;
    const Json before = stored.value(name, unrecorded.value(name, Json()));
    if (before == value) continue;
    differences +=
        concat("\n  ", name, ": ", json_text(before), " there, ", json_text(value), " now");
    are_all_files =
        are_all_files && (name.starts_with("contents of ") || name.starts_with("data of "));
  }
  if (differences.empty()) return;
  throw InputError(folder.string(), " holds a run with other settings:", differences,
                   are_all_files ? "\nThose files have changed. Put them back as they were"
                                 : "\nRepeat that run's command",
                   " to resume it, or choose another --out.");
}

Journal::Journal(fs::path path, const Json& settings)
    : path_(std::move(path)),
      settings_(Json::parse(json_text(settings))),
      terms_(terms_in(settings)),
      file_(open_alone(path_)) {
  const auto [stored, whole] = survey(path_);
  const bool has_grown = stored && require_settings(*stored, settings_);
  Json first = envelope(format);
  first["settings"] = settings;
  if (!stored) {
    // Anything but the beginning of our own first line is somebody's file.
    const std::string found(trimmed(read_file(path_).text));
    if (!json_text(first).starts_with(found)) static_cast<void>(require_settings(found, settings));
  }
  written_at_ = fs::last_write_time(path_);
  fs::resize_file(path_, stored ? whole : 0);
  std::error_code not_ours;
  fs::last_write_time(path_, written_at_, not_ours);
  if (!stored) append_line(first);
  if (has_grown) unwritten_settings_ = json_text(first) + "\n";
}

bool Journal::require_settings(const std::string& line, const Json& settings) {
  Json header = parse_json_file({path_.string(), line}, format);
  Json& stored = header["settings"];
  const bool has_grown = settings.contains("joined") && stored.is_object() &&
                         begins_with(settings["agents"], stored["agents"]);
  if (has_grown) stored.update({{"agents", settings["agents"]}, {"joined", settings["joined"]}});
  if (stored.is_object() && has_games_of_another_build(path_)) excuse_upgrade(stored, settings);
  require_same_settings(header, settings, path_.parent_path());
  return has_grown;
}

// The contents of a native agent are an object. Those of a jar or a script are the user's alone.
void Journal::excuse_upgrade(Json& stored, const Json& settings) {
  for (const auto& [key, value] : settings.items()) {
    const bool is_agent = key.starts_with("contents of ") && value.is_object();
    if ((!is_agent && !key.starts_with("data of ")) || stored.value(key, value) == value) continue;
    // A .bot file must be built again after an upgrade, so only its games can tell.
    const bool is_rebuilt = is_agent && stored[key].is_object() &&
                            stored[key].value("agent", Json()) != value.value("agent", Json());
    if (!is_rebuilt) changed_.push_back(concat("The ", key, " have changed."));
    stored[key] = value;
  }
}

std::map<std::string, FileHashes> Journal::loaded() const {
  std::map<std::string, FileHashes> loaded;
  read_whole_lines(path_, [&](std::string_view line, std::int64_t number) {
    if (!holds_files(line)) return true;
    try {
      const Json json = Json::parse(line);
      for (const Json& file : json.at("files"))
        loaded[json.at("loaded")][path_from(file.at(0))] = file.at(1);
    } catch (const Json::exception&) {
      throw InputError(path_.string(), ", line ", number,
                       " is damaged. Delete that line, if the bot's files have not changed.");
    }
    return true;
  });
  return loaded;
}

void Journal::append_loaded(const std::string& entrant, const FileHashes& files) {
  constexpr std::size_t bytes_in_a_line = 100'000;  // Far below the limit, even as numbers.
  for (auto file = files.begin(); file != files.end();) {
    Json json{{"loaded", entrant}, {"files", Json::array()}};
    for (std::size_t bytes = 0; file != files.end() && bytes < bytes_in_a_line; ++file) {
      json["files"].push_back(Json::array({path_json(file->first), file->second}));
      bytes += file->first.size() + file->second.size();
    }
    append_line(json);
  }
}

void Journal::read(const std::function<bool(GameRecord)>& visit) const {
  bool started = false;
  read_whole_lines(path_, [&](std::string_view line, std::int64_t number) {
    if (!std::exchange(started, true) || holds_settings(line) || holds_files(line)) return true;
    const auto damaged = [&](std::string_view reason) {
      return InputError(path_.string(), ", line ", number, " is damaged: ", reason.substr(0, 200),
                        ". Delete that line, and its game is played again.");
    };
    GameRecord record;
    try {
      record = record_from(parse_json({"it", std::string(line)}), terms_);
    } catch (const Json::exception& error) {
      throw damaged(error.what());
    } catch (const InputError& error) {
      throw damaged(error.what());
    }
    record.journalled = true;
    return visit(std::move(record));
  });
}

bool Journal::has_games() const {
  bool found = false;
  read([&](const GameRecord& /*record*/) {
    found = true;
    return false;
  });
  return found;
}

void Journal::append(const GameRecord& record) { append_line(record_json(record)); }

void Journal::append_line(const Json& json) {
  const off_t end = lseek(file_.number(), 0, SEEK_END);
  if (!file_.write_all(unwritten_settings_ + json_text(json) + "\n")) {
    const std::string reason = std::strerror(errno);
    // Another worker's line must not follow half of this one.
    std::error_code ignored;
    fs::resize_file(path_, end, ignored);
    throw InputError("Cannot write ", path_.string(), ": ", reason,
                     ". Make room, and the same command resumes.");
  }
  unwritten_settings_.clear();
  if (const auto now = std::chrono::steady_clock::now(); now - synced_at_ > sync_interval) {
    fdatasync(file_.number());
    synced_at_ = now;
  }
}

}  // namespace icebreaker
