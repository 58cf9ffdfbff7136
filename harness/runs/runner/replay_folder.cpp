#include "harness/runs/runner/replay_folder.hpp"

#include <fmt/core.h>

#include <utility>

#include "harness/runs/runner/notes.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// The usual name first. Later ones count up from the digest, in case a file there is damaged.
fs::path replay_name(const GameOrder& order, const GameRecord& record, int attempt) {
  if (attempt == 0) return file_stem(order) + ".dat";
  return fmt::format("{}_{:08x}.dat", file_stem(order),
                     static_cast<std::uint32_t>(record.result.digest + attempt - 1));
}

bool is_replay_of(const fs::path& path, const GameRecord& record) {
  try {
    const Replay replay = parse_replay(read_file(path, max_replay_bytes));
    if (record.result.digest != 0) return digest_of(replay) == record.result.digest;
    std::size_t frames = 0;  // A journal of version 1 knows only the rounds.
    for (const RoundResult& round : record.result.rounds) frames += round.frames;
    return record.result.fault || replay.frames.size() == frames;
  } catch (const InputError&) {
    return false;
  }
}

void keep_character(const fs::path& folder, const Character& character) {
  const fs::path home = folder / "characters" / character.name;
  const std::array files{
      std::pair{find_ignoring_case(home, motions_file_name), motions_text(character)},
      std::pair{find_ignoring_case(home, settings_file_name), settings_text(character)}};
  for (const auto& [path, text] : files) {
    if (write_unless_taken(path, text)) continue;
    throw InputError("The rebalanced ", character.name, " goes beside the replays, but ",
                     path.string(), " holds other data. Choose another folder with --replays.");
  }
}

}  // namespace

void attach_replay(GameRecord& record, const Replay& replay) {
  if (replay.frames.empty()) return;
  record.replay = replay_bytes(replay);
  const Notes notes{notes_of_played_moves(std::exchange(record.result.notes, {}), replay),
                    std::exchange(record.result.beliefs, {})};
  if (!notes.decisions.empty() || !notes.beliefs.empty()) record.notes = notes_bytes(notes);
}

std::optional<fs::path> keep_replay(const fs::path& folder, const GameOrder& order,
                                    GameRecord& record) {
  const std::string replay = std::exchange(record.replay, {});
  const std::string notes = std::exchange(record.notes, {});
  for (int attempt = 0; !replay.empty(); ++attempt) {
    fs::path path = folder / replay_name(order, record, attempt);
    const bool has_other_notes = !fs::exists(path) && fs::exists(notes_path(path));
    if (has_other_notes || !write_unless_taken(path, replay)) continue;
    if (!notes.empty()) write_file(notes_path(path), notes);
    return path;
  }
  return std::nullopt;
}

std::optional<fs::path> find_replay(const fs::path& folder, const GameOrder& order,
                                    const GameRecord& record) {
  for (int attempt = 0;; ++attempt) {
    fs::path path = folder / replay_name(order, record, attempt);
    if (attempt > 0 && !fs::exists(path)) return std::nullopt;
    if (is_replay_of(path, record)) return path;
  }
}

std::string view_command(const fs::path& file, const GameSpec& game, const fs::path& folder,
                         const Venue& venue) {
  std::string command = "icebreaker replay view " + shell_word(file.string());
  if (game.rebalance_seed)
    return command + " --characters " + shell_word((folder / "characters").string());
  if (!venue.characters.empty()) command += " --characters " + shell_word(venue.characters);
  if (fs::path(game.characters.p1).has_parent_path() ||
      fs::path(game.characters.p2).has_parent_path()) {
    for (const Side side : both_sides)
      command += " --character " + shell_word(game.characters[side]);
  }
  return command;
}

void keep_characters(const fs::path& folder, const GameSpec& game, Catalogue& catalogue) {
  if (!game.rebalance_seed) return;
  const Matchup matchup = matchup_for(game, catalogue);
  for (const Side side : both_sides) keep_character(folder, matchup.characters[side]);
}

}  // namespace icebreaker
