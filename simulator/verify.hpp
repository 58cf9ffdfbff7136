// Plays a replay's keys through the simulator and compares every frame.
#pragma once

#include <functional>

#include "simulator/batch/instruction_set.hpp"
#include "simulator/replay.hpp"

namespace icebreaker {

// A round as long as the largest file is no trouble, unless HP or energy runs this far from 0. No
// frame changes either by as much again, so both stay within 32 bits.
inline constexpr int max_fighter_value = 1 << 30;

struct Difference {
  int frame = 0;  // Counted through the whole file, from 0.
  int round = 1;
  int round_frame = 0;
  Side side = Side::p1;
  std::string field;
  std::string recorded;
  std::string simulated;
};

struct Verdict {
  int matching_frames = 0;
  std::vector<RoundResult> rounds;  // The last may be unfinished.
  bool unfinished = false;
  std::optional<Difference> difference;
};

// The file does not say how long a round may last, so that comes from where its rounds restart.
Matchup matchup_for(const Replay& replay, PerSide<Character> characters,
                    RuleSet rules = RuleSet::v4_50);

// Calls `on_frame` with the state after each matching frame.
Verdict verify(const Replay& replay, const Matchup& matchup,
               const std::function<void(const State&)>& on_frame = {});

// The rounds that `verdict` found, side by side in the lanes of a batch.
std::optional<Difference> verify_in_batch(const Replay& replay, const Matchup& matchup,
                                          const Verdict& verdict, InstructionSet set);

}  // namespace icebreaker
