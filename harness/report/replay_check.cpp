#include "harness/report/replay_check.hpp"

#include <fmt/core.h>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::vector<std::string> candidates(const Replay& replay, Side side, const Catalogue& catalogue,
                                    const std::vector<std::string>& named) {
  if (!named.empty()) return {side == Side::p1 ? named.front() : named.back()};
  if (replay.characters[side] != unlisted_character)
    return {std::string(listed_characters[replay.characters[side]])};
  std::vector<std::string> names = catalogue.names();
  // The server writes -1 for its own three as well, if they were chosen from Python. A tie goes to
  // the first.
  std::ranges::stable_partition(
      names, [](const std::string& name) { return character_number(name) == unlisted_character; });
  return names;
}

}  // namespace

OpenedReplay open_replay(const fs::path& path, Catalogue& catalogue,
                         const std::vector<std::string>& named) {
  if (named.size() > 2)
    throw InputError("A replay has two characters. Give --character one name, or P1's and P2's.");
  OpenedReplay opened{path.string(), parse_replay(read_file(path, max_replay_bytes)), {}};
  const Replay& replay = opened.replay;
  if (replay.frames.empty()) return opened;

  const bool guessing =
      named.empty() && std::min(replay.characters.p1, replay.characters.p2) == unlisted_character;
  int best = guessing ? 0 : -1;
  for (const std::string& p1 : candidates(replay, Side::p1, catalogue, named)) {
    for (const std::string& p2 : candidates(replay, Side::p2, catalogue, named)) {
      Matchup matchup = matchup_for(replay, {catalogue.load(p1), catalogue.load(p2)});
      const int matching = verify(replay, matchup).matching_frames;
      if (matching <= best) continue;
      best = matching;
      opened.matchup = std::move(matchup);
    }
  }
  if (guessing && best == 0) {
    throw InputError(opened.name,
                     " does not say which character was played (it has -1). Say which with "
                     "--character NAME, or --character P1,P2.");
  }
  return opened;
}

std::string difference_text(const Difference& difference) {
  const Difference& d = difference;
  const bool start_position = d.frame == 0 && (d.field == "x" || d.field == "y");
  return fmt::format(
      "differs at frame {} (round {}, frame {}): {}'s {} is {} in the file, and {} here. {}",
      d.frame, d.round, d.round_frame, name_of(d.side), d.field, d.recorded, d.simulated,
      d.round > 1 && d.round_frame == 0 ? "The round before has ended. Under --slow the server "
                                          "records more frames, which cannot be checked."
      : start_position ? "The start position is another engine's, or another character's."
                       : "The character data may differ from the game's: give the game's own with "
                         "--characters.");
}

std::string verdict_text(const OpenedReplay& opened, const Verdict& verdict) {
  if (verdict.difference) return difference_text(*verdict.difference);
  if (opened.replay.frames.empty()) return "has no frames, only a header";
  const Matchup& matchup = opened.matchup;
  const std::size_t rounds = verdict.rounds.size();
  std::string text =
      fmt::format("{} frames match ({} against {}, {} round{}{})", verdict.matching_frames,
                  matchup.characters.p1.name, matchup.characters.p2.name, rounds,
                  rounds == 1 ? "" : "s", matchup.knockouts ? "" : ", time mode");
  if (matchup.round_frames != competition_round_frames)
    text += fmt::format("; rounds last up to {} frames", matchup.round_frames);
  if (verdict.unfinished) text += "; the last round is unfinished";
  if (opened.replay.leftover_bytes > 0)
    text += fmt::format("; {} bytes of one more frame are cut off", opened.replay.leftover_bytes);
  return text;
}

}  // namespace icebreaker
