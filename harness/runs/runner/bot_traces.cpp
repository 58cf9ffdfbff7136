#include "harness/runs/runner/bot_traces.hpp"

#include <fmt/core.h>

#include <mutex>

#include "harness/game/sandbox/bot_limits.hpp"

namespace icebreaker {
namespace {

// The end of a long name, since those of a class all begin alike.
std::string file_name_of(const Entrant& entrant) {
  constexpr std::size_t longest = 40;
  const std::string& name = entrant.name();
  std::string end = safe_file_name(name.substr(name.size() - std::min(name.size(), longest)));
  end.erase(0, end.find_first_not_of('-'));
  return concat(end, end.empty() ? "" : "-", hash_of(name).substr(0, 6));
}

// Returns whether so many more bytes may be kept in this entrant's folder.
bool claim_room(const fs::path& folder, std::int64_t bytes) {
  static std::mutex mutex;
  static std::map<fs::path, std::int64_t> used;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_first] = used.try_emplace(folder);
  if (is_first && fs::exists(folder)) {
    for (const auto& file : fs::recursive_directory_iterator(folder))
      entry->second += file.is_regular_file() ? static_cast<std::int64_t>(file.file_size()) : 0;
  }
  if (entry->second + bytes > bot_limit::kept_bytes) return false;
  entry->second += bytes;
  return true;
}

}  // namespace

fs::path log_of(const Entrant& entrant, const Venue& venue) {
  return fs::path(venue.logs) / (file_name_of(entrant) + ".log");
}

std::optional<Warning> keep_traces(BotProcess& process, const GameOrder& order, Side side,
                                   const Venue& venue) {
  const Entrant& entrant = order.entrants[side];
  add_to_log(log_of(entrant, venue),
             concat("Game ", order.number + 1, ", as ", name_of(side), ", against ",
                    order.entrants[other(side)].name()),
             process.output());
  if (process.sandbox().has_written_too_much()) return std::nullopt;
  return keep_written(process.sandbox().folder().written(), order, side, venue);
}

std::optional<Warning> keep_written(const PrivateFolder::Written& written, const GameOrder& order,
                                    Side side, const Venue& venue) {
  if (written.files.empty()) return std::nullopt;
  const fs::path own = venue.run_folder() / "written" / file_name_of(order.entrants[side]);
  // Even an empty file takes a block.
  if (!claim_room(own, written.bytes + 4096 * written.entries)) {
    return Warning{
        side, "wrote files that were not kept",
        concat("a run keeps ", bot_limit::kept_bytes / 1'000'000'000, " GB of each bot's")};
  }
  const std::string game = fmt::format("{:06}-{}", order.number + 1, name_of(side));
  fs::path folder = own / game;
  for (int number = 2; fs::exists(folder); ++number) folder = own / concat(game, "-", number);
  for (const auto& [name, stored] : written.files) {
    std::error_code error;
    fs::create_directories((folder / name).parent_path(), error);
    if (!error && fs::copy_file(stored, folder / name, error))
      fs::permissions(folder / name, fs::perms(0644), error);
    // A file that the bot has made unreadable, or has nested too deeply, is its own loss.
    if (error == std::errc::no_space_on_device)
      throw InputError("Cannot write ", folder.string(), ": ", error.message(),
                       ". Make room, and the same command resumes.");
  }
  return std::nullopt;
}

}  // namespace icebreaker
