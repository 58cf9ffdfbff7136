#include "harness/jobs/serve/game_logs.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>

#include "harness/base/support/descriptor.hpp"
#include "harness/runs/runner/official_logs.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

void GameLogs::write(const PerSide<std::string>& players, const Matchup& matchup,
                     const Replay& replay, const GameResult& result) {
  // Servers take turns, so that a name stays free until a whole file has it.
  make_folder(folder_);
  const Descriptor turn(open(folder_.c_str(), O_RDONLY | O_CLOEXEC),
                        "Cannot open " + folder_.string());
  flock(turn.number(), LOCK_EX);
  const Files files = free_names(players, log_prefix(matchup.knockouts));
  if (!replay.frames.empty()) write_file(files.replay, replay_bytes(replay));
  if (!result.rounds.empty()) write_file(files.points, point_log(result.rounds));
  if (const std::string styles = style_log(result, matchup); !styles.empty())
    write_file(files.styles, styles);
}

GameLogs::Files GameLogs::free_names(const PerSide<std::string>& players, std::string_view prefix) {
  const std::string usual =
      fmt::format("{}_{}_{:%Y.%m.%d-%H.%M.%S}", safe_file_name(players.p1),
                  safe_file_name(players.p2), fmt::localtime(std::time(nullptr)));
  if (std::exchange(last_name_, usual) != usual) repeats_ = 0;
  while (true) {
    const std::string name = ++repeats_ == 1 ? usual : fmt::format("{}_{:04}", usual, repeats_);
    Files files{folder_ / "replay" / concat(prefix, name, ".dat"),
                folder_ / "point" / concat(prefix, name, ".csv"),
                folder_ / "style" / concat("style_log_", name, ".csv")};
    std::error_code unknown;
    if (!fs::exists(files.replay, unknown) && !fs::exists(files.points, unknown) &&
        !fs::exists(files.styles, unknown))
      return files;
  }
}

}  // namespace icebreaker
