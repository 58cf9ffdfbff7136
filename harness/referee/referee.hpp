// Plays one game as the official server does, with its break, delay and order of calls.
#pragma once

#include "harness/referee/seat.hpp"
#include "harness/support/durations.hpp"
#include "simulator/replay.hpp"

namespace icebreaker {

struct GameSetup {
  Matchup matchup;
  PerSide<std::string> agent_names;
  std::uint64_t seed = 0;
  // If set, both fighters move at random for up to a second of each round, whatever they answer.
  std::optional<std::uint64_t> opening_seed;
};

struct Effort {
  Durations thinking;
  std::int64_t missed_frames = 0;
};

struct Note {
  int frame = 0;  // In the replay, where rounds follow each other.
  Side side = Side::p1;
  std::string text;
};

struct GameResult {
  std::vector<RoundResult> rounds;  // Those that were finished.
  std::optional<Fault> fault;
  PerSide<Effort> effort;
  std::vector<Note> notes;  // Only with a replay.
  std::vector<Warning> warnings;
  std::uint64_t digest = 0;  // Of every key played, so equal for games that are the same.
};

std::uint64_t digest_of(const Replay& replay);

// Adds each frame to `replay` unless it is null.
GameResult play_game(const GameSetup& setup, PerSide<Seat*> seats, Replay* replay = nullptr);

}  // namespace icebreaker
