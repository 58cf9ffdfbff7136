// What every bot implements. The calls mirror the official AIInterface, and the same object plays
// behind JNI and in the referee. One thread calls it at a time.
#pragma once

#include <algorithm>
#include <chrono>

#include "simulator/state.hpp"

namespace icebreaker {

// After frame n the bot is shown frame n - 14, and its answer is played on frame n + 1.
inline constexpr int hidden_frames = 14;
inline constexpr int most_hidden_frames = 29;
// Empty frames before each round. The answer to the last is played on frame 0.
inline constexpr int break_frames = 70;

inline constexpr int full_strength = 100;

// The name by which the Speedrunning league's opponent is known.
inline constexpr std::string_view speedrunning_opponent = "MctsAi";
// Its names in 4.50, in 5.2, and from 6.1 on.
inline constexpr std::array<std::string_view, 3> speedrunning_opponents{speedrunning_opponent,
                                                                        "MctsAi65", "MctsAi23i"};

inline bool is_speedrunning_opponent(std::string_view name) {
  return std::ranges::find(speedrunning_opponents, name) != speedrunning_opponents.end();
}

struct GameData {
  // The sprites are blank, rounds have the usual length and it is HP mode. The server shows the
  // truth only with frames: see FrameData::correct().
  Matchup matchup;
  PerSide<std::string> agent_names;

  [[nodiscard]] bool is_speedrunning(Side side) const {
    return is_speedrunning_opponent(agent_names[other(side)]);
  }
};

struct FrameData {
  bool empty = true;
  int round = 0;  // From 1.
  int round_frames = competition_round_frames;
  PerSide<Sprite> sprites{};       // Without start offsets.
  State state;                     // Without key histories. The server numbers it state.frame - 1.
  RuleSet rules = RuleSet::v4_50;  // The server does not say, so a jar works them out as it plays.
  int hidden = hidden_frames;      // How late it is. Only Python asks for any other delay.

  // Brings a matchup from GameData up to date with this frame, which must not be empty. Returns
  // whether anything changed.
  bool correct(Matchup& matchup) const;
};

// When a search must stop, whatever is left of its count. Headless games have none, so they repeat.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  Deadline() = default;
  // A test may give a clock of its own.
  explicit Deadline(Clock::duration from_now, Clock::time_point (*now)() = Clock::now)
      : now_(now), start_(now()), allowed_(from_now) {}

  // Whether more than this share of the time has gone.
  [[nodiscard]] bool passed(double share = 1) const {
    return allowed_ && now_() - start_ > *allowed_ * share;
  }

 private:
  Clock::time_point (*now_)() = nullptr;
  Clock::time_point start_;
  std::optional<Clock::duration> allowed_;
};

// The numbers behind one choice of a move.
struct MoveEstimates {
  std::array<double, action_count> probabilities{};  // By index_of(action). They add up to 1.
  // The HP that it expects to deal from here on, less the HP that it expects to lose.
  std::optional<double> value;
};

class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  virtual void initialize(const GameData& /*game*/, Side /*side*/) {}
  // `frame` is delayed, and stays valid until input() returns. `in_control` is not delayed.
  virtual void get_information(const FrameData& /*frame*/, bool /*in_control*/) {}
  virtual void processing(const Deadline& /*deadline*/) {}
  virtual Key input() = 0;
  // In real time, one more frame of the old round may follow this.
  virtual void round_end(const RoundResult& /*result*/) {}
  virtual void close() {}

  // Why it chose as it did on this frame, for the replay viewer. Empty if it has nothing to say.
  [[nodiscard]] virtual std::string explain() const { return {}; }
  // Of the move that it chose on this frame. None if it chose none, or has no such numbers.
  [[nodiscard]] virtual std::optional<MoveEstimates> move_estimates() const { return {}; }

  // Whether it thought on this frame. An answer that only goes on entering an earlier choice is
  // spared the game's latency.
  [[nodiscard]] virtual bool has_decided() const { return true; }

  // From 0 to full_strength, for an agent that has such a dial. It may be turned on any frame.
  [[nodiscard]] virtual std::optional<int> strength() const { return {}; }
  virtual void set_strength(int /*strength*/) {}

  // What the bot has learned of this opponent, for a later game. Empty if it learns nothing.
  [[nodiscard]] virtual std::string memory() const { return {}; }
  // Called after initialize() with an earlier memory(). Throws InputError if it is damaged.
  virtual void recall(std::string_view /*memory*/) {}
};

}  // namespace icebreaker
