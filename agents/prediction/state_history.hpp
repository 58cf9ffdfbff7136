// The frames of a round, shown or simulated, and what either side would forecast on each of them.
#pragma once

#include <vector>

#include "agents/agent.hpp"
#include "agents/prediction/forecast.hpp"

namespace icebreaker {

class StateHistory {
 public:
  // It keeps this many of the latest frames.
  static constexpr int length = 256;

  // The matchup must outlive this.
  explicit StateHistory(const Matchup& matchup) : matchup_(matchup), entries_(length) {}

  // Anything later is forgotten. After missed frames, so is everything earlier.
  void show(const State& state);
  // Plays this frame, and so writes the next.
  void simulate(int frame, PerSide<Key> keys);

  [[nodiscard]] const State& at(int frame) const { return entries_[frame % length].state; }
  // As Timeline::forecast() would be for that side, with the control flag that it has been told.
  void forecast(Side side, int frame, Forecast& forecast) const;

 private:
  struct Entry {
    State state;
    PerSide<Action> asked{};  // On the frame before.
  };

  void note_choices(int frame);

  const Matchup& matchup_;
  std::vector<Entry> entries_;
  int first_ = 0;
  int last_shown_ = -1;
};

}  // namespace icebreaker
