#include "harness/serve/game_logs.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>

#include <cstring>

#include "harness/games/official_logs.hpp"
#include "harness/support/descriptor.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

void GameLogs::write(const PerSide<std::string>& players, const Matchup& matchup,
                     const Replay& replay, const GameResult& result) {
  const std::string_view prefix = log_prefix(matchup.knockouts);
  const std::string name = claim_name(players, prefix);
  write_file(folder_ / "replay" / concat(prefix, name, ".dat"), replay_bytes(replay));
  if (std::ssize(result.rounds) < matchup.rounds) return;
  write_file(folder_ / "point" / concat(prefix, name, ".csv"), point_log(result.rounds));
  if (const std::string styles = style_log(result, matchup); !styles.empty())
    write_file(folder_ / "style" / concat("style_log_", name, ".csv"), styles);
}

std::string GameLogs::claim_name(const PerSide<std::string>& players, std::string_view prefix) {
  const std::string usual =
      fmt::format("{}_{}_{:%Y.%m.%d-%H.%M.%S}", safe_file_name(players.p1),
                  safe_file_name(players.p2), fmt::localtime(std::time(nullptr)));
  if (std::exchange(last_name_, usual) != usual) repeats_ = 0;
  make_folder(folder_ / "replay");
  while (true) {
    std::string name = ++repeats_ == 1 ? usual : fmt::format("{}_{:04}", usual, repeats_);
    const fs::path path = folder_ / "replay" / concat(prefix, name, ".dat");
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno == EEXIST) continue;
    if (file < 0)
      throw InputError("Cannot write ", path.string(), ": ", std::strerror(errno),
                       ". Choose another --out.");
    const Descriptor claimed(file, path);
    return name;
  }
}

}  // namespace icebreaker
