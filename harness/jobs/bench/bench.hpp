// How fast one core simulates. The workload is what a search does most: a second of random play,
// keys and all, from positions met in a fight.
#pragma once

#include "harness/lineup/entrants/installation.hpp"
#include "simulator/batch/instruction_set.hpp"

namespace icebreaker {

struct Speed {
  double frames_per_second = 0;
  // Of the HP that the rollouts end with. Every instruction set gives the same, and a change of the
  // rules changes it.
  std::uint64_t signature = 0;
};

// One for each of `sets`, timed in turns so that noise falls on all alike. The best turn counts.
std::vector<Speed> measure_speeds(const Matchup& matchup, const std::vector<InstructionSet>& sets,
                                  double seconds_each);

// Of the official Simulator.simulate, once the JIT is warm.
double measure_official_speed(const Installation& installation, const Character& character,
                              double seconds);

// The median time from asking a trivial agent in its own process to having its answer.
double measure_strict_round_trip_us(const Matchup& matchup);

}  // namespace icebreaker
