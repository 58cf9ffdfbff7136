// The speed of what is built on the simulator, with the shipped networks.
#pragma once

#include "harness/lineup/catalogue/game_spec.hpp"
#include "simulator/batch/instruction_set.hpp"

namespace icebreaker {

struct NetworkSpeed {
  double evaluations_per_second = 0;  // In batches as large as the search's.
  double singly_per_second = 0;
  // Multiply-adds a second. Those with a zero are skipped, and not counted.
  double arithmetic = 0;
  double peak_arithmetic = 0;  // Of registers alone, and unfused as ours are.
};
// One for each of `sets`, on observations from self-play.
std::vector<NetworkSpeed> measure_network(const Matchup& matchup,
                                          const std::vector<InstructionSet>& sets,
                                          double seconds_each);

struct SearchSpeed {
  double rollouts_per_second = 0;  // Of thinking.
  double evaluations_per_second = 0;
  double percentile_99_ms = 0;
};
// Of `icebreaker` against `ppo`.
SearchSpeed measure_search(const Matchup& matchup, double seconds);

// Multiply-adds a second in the 16-bit numbers that the simulator and learning use, of registers
// alone.
double measure_fixed_point_peak(InstructionSet set, double seconds);

struct TrainerKind {
  const char* name;
  const char* network;  // Null for random weights.
  const char* settings;
};
struct TrainerSpeed {
  double steps_per_second = 0;
  double arithmetic = 0;    // Learning's multiply-adds a second.
  double serial_share = 0;  // Of the time, in which only one thread has work.
  // What each rank gives to the sums, for one step of the optimiser.
  double bytes_per_update = 0;
  double sums_per_update = 0;
  double updates_per_second = 0;
};
// Of PPO in self-play, without the pool's slow agents.
TrainerSpeed measure_trainer(const Matchup& matchup, const TrainerKind& kind, int threads,
                             double seconds);

struct EnvironmentKind {
  const char* observation;
  const char* stepping;
  const char* opponent;
};
inline constexpr int timed_environments = 256;
// Frames a second, with actions drawn at random and no Python.
double measure_environments(const Venue& venue, const GameSpec& game, const EnvironmentKind& kind,
                            int threads, double seconds);

}  // namespace icebreaker
