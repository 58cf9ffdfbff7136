#include "harness/jobs/bench/bench.hpp"

#include "harness/base/support/durations.hpp"
#include "harness/base/support/process.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "harness/game/strict/agent_process_seat.hpp"
#include "simulator/batch/batch.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int rollout_frames = 60;
constexpr int turns = 6;
// So many different rollouts that no branch predictor can learn them.
constexpr int start_states = 256;

class Workload {
 public:
  explicit Workload(const Matchup& matchup) : matchup_(matchup) {
    constexpr int frames_between_states = 45;
    State state = opening_state(matchup);
    PerSide<Pilot> pilots = seeded_pilots(1);
    while (starts_.size() < start_states) {
      play(state, pilots, matchup, strategies_, frames_between_states);
      if (round_over(state, matchup)) {
        state = opening_state(matchup);
      } else {
        starts_.push_back(state);
      }
    }
  }

  // A batch's worth of rollouts from every start.
  Speed lap(const BatchRules& rules) {
    Batch batch(rules);
    frames_ = signature_ = 0;
    const auto began = Clock::now();
    for (std::size_t start = 0; start < starts_.size(); ++start) {
      rules.instruction_set() == InstructionSet::scalar ? roll_singly(start)
                                                        : roll_together(start, batch);
    }
    return {
        static_cast<double>(frames_) / std::chrono::duration<double>(Clock::now() - began).count(),
        signature_};
  }

 private:
  void roll_singly(std::size_t start) {
    for (int game = 0; game < Batch::size; ++game) {
      State state = starts_[start];
      PerSide<Pilot> pilots = seeded_pilots(start * Batch::size + game);
      play(state, pilots, matchup_, strategies_, rollout_frames);
      count(state.frame - starts_[start].frame, state.fighters.p1.hp, state.fighters.p2.hp);
    }
  }

  void roll_together(std::size_t start, Batch& batch) {
    batch.fill(starts_[start], start);
    batch.play(strategies_, rollout_frames);
    const Batch::Values frames = batch.frames();
    const Batch::Values p1 = batch.hp(Side::p1);
    const Batch::Values p2 = batch.hp(Side::p2);
    for (int game = 0; game < Batch::size; ++game)
      count(frames[game] - starts_[start].frame, p1[game], p2[game]);
  }

  void count(int frames, int p1_hp, int p2_hp) {
    frames_ += frames;
    signature_ = (signature_ * 31 + static_cast<std::uint64_t>(p1_hp * 1024 + p2_hp)) & UINT32_MAX;
  }

  const Matchup& matchup_;
  Habits habits_ = Habits::uniform();
  PerSide<Strategy> strategies_{{.habits = &habits_}, {.habits = &habits_}};
  std::vector<State> starts_;
  std::uint64_t frames_ = 0;
  std::uint64_t signature_ = 0;
};

}  // namespace

std::vector<Speed> measure_speeds(const Matchup& matchup, const std::vector<InstructionSet>& sets,
                                  double seconds_each) {
  Workload workload(matchup);
  std::vector<Speed> speeds(sets.size());
  for (int turn = 0; turn < turns; ++turn) {
    for (std::size_t i = 0; i < sets.size(); ++i) {
      const BatchRules rules(matchup, sets[i]);
      const auto end = Clock::now() + std::chrono::duration<double>(seconds_each / turns);
      double total_time = 0;  // Of a frame, summed over the laps.
      int laps = 0;
      for (; laps == 0 || Clock::now() < end; ++laps) {
        const Speed lap = workload.lap(rules);
        total_time += 1 / lap.frames_per_second;
        speeds[i].signature = lap.signature;
      }
      speeds[i].frames_per_second = std::max(speeds[i].frames_per_second, laps / total_time);
    }
  }
  return speeds;
}

double measure_official_speed(const Installation& installation, const Character& character,
                              double seconds) {
  const ScratchFolder scratch;
  write_character(scratch.path() / "data/characters", character);
  const fs::path log = scratch.path() / "log";
  Process jvm(
      {.command = {java_program(), "-cp", installation.link_class_path(scratch.path()),
                   "icebreaker.host.SimulatorBench", character.name, to_text(seconds / turns)},
       .folder = scratch.path(),
       .log = log});
  jvm.wait(std::chrono::minutes(10));
  constexpr std::string_view label = "frames_per_second ";
  const std::string output = read_file(log).text;
  const std::size_t found = output.rfind(label);
  if (found == std::string::npos)
    throw InputError("The official Simulator could not be timed. Its JVM said:\n", output);
  return std::stod(output.substr(found + label.size()));
}

double measure_strict_round_trip_us(const Matchup& matchup) {
  constexpr int trips = 20000;
  AgentProcessSeat seat({"random", {}}, host_setup_for({}, {}),
                        AgentProcessSeat::Limits::competition);
  seat.begin_game({matchup, {"Random", "Random"}}, matchup, Side::p1, 0);
  const FrameData frame{.empty = false, .state = opening_state(matchup)};
  Durations durations;
  for (int trip = 0; trip < trips; ++trip) {
    // The other player's thinking comes between two frames, and lets the agent fall asleep.
    for (const Deadline pause(std::chrono::microseconds(50)); !pause.passed();) {
    }
    const auto asked = Clock::now();
    seat.announce({frame, &frame.state});
    seat.answer();
    durations.add(Clock::now() - asked);
  }
  return durations.percentile_ms(0.5) * 1000;
}

}  // namespace icebreaker
