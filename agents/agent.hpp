// What every bot implements. The calls mirror the official AIInterface, and the same object plays
// behind JNI and in the referee. One thread calls it at a time.
#pragma once

#include <chrono>

#include "simulator/state.hpp"

namespace icebreaker {

// After frame n the bot is shown frame n - 14, and its answer is played on frame n + 1.
inline constexpr int hidden_frames = 14;
// Empty frames before each round. The answer to the last is played on frame 0.
inline constexpr int break_frames = 70;

// The name by which the Speedrunning league's opponent is known.
inline constexpr std::string_view speedrunning_opponent = "MctsAi";

struct GameData {
  // The sprites are blank and rounds have the usual length: the server shows both only with frames.
  Matchup matchup;
  PerSide<std::string> agent_names;

  [[nodiscard]] bool is_speedrunning(Side side) const {
    return agent_names[other(side)] == speedrunning_opponent;
  }
};

struct FrameData {
  bool empty = true;
  int round = 0;  // From 1.
  int round_frames = competition_round_frames;
  PerSide<Sprite> sprites{};  // Without start offsets.
  State state;                // Without key histories. The server numbers it state.frame - 1.
};

// When a search must stop, whatever is left of its count. Headless games have none, so they repeat.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  Deadline() = default;
  explicit Deadline(Clock::duration from_now) : start_(Clock::now()), allowed_(from_now) {}

  // Whether more than this share of the time has gone.
  [[nodiscard]] bool passed(double share = 1) const {
    return allowed_ && Clock::now() - start_ > *allowed_ * share;
  }

 private:
  Clock::time_point start_;
  std::optional<Clock::duration> allowed_;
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

  // What the bot has learned of this opponent, for a later game. Empty if it learns nothing.
  [[nodiscard]] virtual std::string memory() const { return {}; }
  // Called after initialize() with an earlier memory(). Throws InputError if it is damaged.
  virtual void recall(std::string_view /*memory*/) {}
};

}  // namespace icebreaker
