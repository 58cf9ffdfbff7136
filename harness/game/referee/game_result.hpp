// What the referee writes down about a game.
#pragma once

#include "harness/base/support/durations.hpp"
#include "harness/game/referee/seat.hpp"
#include "simulator/random.hpp"
#include "simulator/replay.hpp"
#include "simulator/style.hpp"

namespace icebreaker {

struct Effort {
  Durations thinking;
  std::int64_t missed_frames = 0;
  std::int64_t late_answers = 0;  // Those that took longer than a frame.
  bool pressed_a_key = false;

  void add(const Effort& more) {
    thinking.add(more.thinking);
    missed_frames += more.missed_frames;
    late_answers += more.late_answers;
  }
};

struct Note {
  int frame = 0;  // In the replay, where rounds follow each other.
  Side side = Side::p1;
  std::string text;
};

// Where a player that plays by sound took the fighters to be after a frame.
struct Belief {
  int frame = 0;  // In the replay.
  Side side = Side::p1;
  PerSide<Box> bodies;
  PerSide<Action> actions{};
  PerSide<int> hp{};
};

struct GameResult {
  std::vector<RoundResult> rounds;  // None after an excused fault.
  std::optional<Fault> fault;
  int forfeited_rounds = 0;  // The last so many, which the fault lost for its player.
  PerSide<Effort> effort;
  std::vector<Note> notes;      // Only with a replay.
  std::vector<Belief> beliefs;  // Likewise.
  std::vector<Warning> warnings;
  std::vector<PerSide<StyleScores>> styles;  // For each round, under the rules of 7.1.
  std::uint64_t digest = 0;  // Of every key played, so equal for games that are the same.
};

inline std::uint64_t with_keys(std::uint64_t digest, PerSide<Key> keys) {
  return Random(digest + (keys.p1 << 8 | keys.p2)).next();
}

inline std::uint64_t digest_of(const Replay& replay) {
  std::uint64_t digest = 0;
  for (const FrameRecord& frame : replay.frames) digest = with_keys(digest, keys_of(frame));
  return digest;
}

}  // namespace icebreaker
