// A forecast that moves on by one step a frame, for as long as the frames shown bear it out.
#pragma once

#include "agents/agent.hpp"
#include "agents/prediction/forecast.hpp"
#include "agents/prediction/stored_state.hpp"

namespace icebreaker {

// The opponent's keys are never shown, so a prediction cannot be held to them.
bool same_but_for_keys(const State& a, const State& b);

class RollingForecast {
 public:
  explicit RollingForecast(Side side) : side_(side) {}

  // Call it when anything that the steps so far relied on has changed.
  void forget() { steps_ = 0; }

  // False unless it foresaw this state. The state's keys are not read.
  [[nodiscard]] bool go_on_from(const State& shown);
  void start_from(const State& shown);
  [[nodiscard]] int frame() const { return forecast_.state.frame; }
  // Plays frame(). `control` is our true flag after it, if we were told it.
  void step(const Matchup& matchup, Key own_key, std::optional<bool> control);
  // The same as if every step had been taken since the state last shown.
  const Forecast& result();

 private:
  static constexpr int length = 16;
  static_assert(length > hidden_frames);  // With a longer delay, every frame starts again.

  [[nodiscard]] Levers held_in(const State& shown) const;

  Side side_;
  Levers held_ = lever::neutral;
  int base_ = 0;
  int steps_ = 0;  // How many of the latest are still good.
  // A bit for each step, with the latest lowest.
  std::uint32_t surprises_ = 0;
  std::uint32_t their_chances_ = 0;
  std::array<StoredState, length> path_;  // The state before each step, by frame.
  Forecast forecast_;
};

}  // namespace icebreaker
