#include "harness/runs/runner/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "harness/base/support/interrupt.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "harness/runs/runner/game_json.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr const char* journal_name = "journal.jsonl";

// A killed program loses nothing. This bounds what a power cut can lose.
constexpr std::chrono::seconds sync_interval{2};

// Calls visit(line, number) for each line that has its line break, and returns their size in bytes.
template <class Visit>
std::int64_t read_whole_lines(const fs::path& path, Visit visit) {
  std::ifstream in(path, std::ios::binary);
  if (!in)
    throw InputError("Cannot read ", path.string(), ": ", std::strerror(errno),
                     ". Choose another --out.");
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
                     " has a line of over 1 MB, so it is not a journal. Choose another --out.");
  return size;
}

bool holds_settings(std::string_view line) { return line.starts_with(R"({"format")"); }
bool holds_files(std::string_view line) { return line.starts_with(R"({"loaded")"); }

// A path that is not UTF-8 is kept as a list of its bytes.
Json path_json(const std::string& path) {
  return as_utf8(path) == path ? Json(path)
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

Manifest manifest_on(const std::string& line, const fs::path& path) {
  return manifest_in(parse_json_file({path.string(), line}, formats::journal), path);
}

}  // namespace

std::optional<Manifest> journalled_manifest(const fs::path& folder) {
  const fs::path path = folder / journal_name;
  if (folder.empty() || !fs::is_regular_file(path)) return std::nullopt;
  const std::optional<std::string> line = survey(path).first;
  return line ? std::optional(manifest_on(*line, path)) : std::nullopt;
}

bool has_games_of_another_build(const fs::path& folder) {
  const fs::path path = folder / journal_name;
  if (folder.empty() || !fs::is_regular_file(path)) return false;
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

Journal::Journal(const fs::path& folder, Manifest manifest)
    : path_(folder / journal_name), manifest_(std::move(manifest)), file_(open_alone(path_)) {
  const auto [stored, whole] = survey(path_);
  const bool has_grown = stored && require_manifest(manifest_on(*stored, path_));
  const Json first = header_with(manifest_, formats::journal);
  if (!stored) {
    // Anything but the beginning of our own first line is somebody's file.
    const std::string found(trimmed(read_file(path_).text));
    if (!json_text(first).starts_with(found))
      static_cast<void>(require_manifest(manifest_on(found, path_)));
  }
  written_at_ = fs::last_write_time(path_);
  fs::resize_file(path_, stored ? whole : 0);
  std::error_code not_ours;
  fs::last_write_time(path_, written_at_, not_ours);
  if (!stored) append_line(first);
  if (has_grown) unwritten_settings_ = json_text(first) + "\n";
}

bool Journal::require_manifest(Manifest stored) {
  const std::vector<std::string>& agents = manifest_.agents;
  const bool has_grown = stored.rating && manifest_.rating && !manifest_.rating->joined.empty() &&
                         stored.agents.size() < agents.size() &&
                         std::equal(stored.agents.begin(), stored.agents.end(), agents.begin());
  if (has_grown) {
    stored.agents = agents;
    stored.rating->joined = manifest_.rating->joined;
  }
  if (has_games_of_another_build(path_.parent_path())) excuse_upgrade(stored);
  require_same_run(stored, manifest_, path_.parent_path());
  return has_grown;
}

// Native agents and characters may be ours. A jar or a script is the user's alone.
void Journal::excuse_upgrade(Manifest& stored) {
  for (const auto& [name, now] : manifest_.contents) {
    const auto then = stored.contents.find(name);
    if (!now.league_profiles || then == stored.contents.end() || then->second.matches(now))
      continue;
    // A .bot file must be built again after an upgrade, so only its games can tell.
    if (then->second.program == now.program)
      changed_.push_back(concat("The contents of ", name, " have changed."));
    then->second = now;
  }
  for (const auto& [name, now] : manifest_.character_data) {
    ContentHash& then = stored.character_data.try_emplace(name, now).first->second;
    if (std::exchange(then, now) != now)
      changed_.push_back(concat("The data of ", name, " have changed."));
  }
}

std::map<std::string, FileHashes> Journal::loaded() const {
  std::map<std::string, FileHashes> loaded;
  read_whole_lines(path_, [&](std::string_view line, std::int64_t number) {
    if (!holds_files(line)) return true;
    try {
      const Json json = json_from(line);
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
      Json json = parse_json({"it", std::string(line)});
      formats::upgrade_journalled_game(json);
      record = record_from(json, manifest_.games.front());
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
