// The latest frames of a round, shown or simulated, and what either side would forecast from them.
#pragma once

#include "agents/agent.hpp"
#include "agents/prediction/forecast.hpp"
#include "simulator/batch/scripted_games.hpp"

namespace icebreaker {

class StateHistory {
 public:
  // It keeps this many frames, which is enough to forecast the latest two.
  static constexpr int length = hidden_frames + 2;

  // The matchup must outlive this.
  explicit StateHistory(const Matchup& matchup) : matchup_(&matchup) {}

  // Goes on from this frame, the other's latest. It reads earlier ones there, so the other must not
  // change meanwhile.
  void branch_from(const StateHistory& other, int frame);

  // After missed frames, everything earlier is forgotten.
  void show(const State& state);
  // Plays this frame, and so writes the next.
  void simulate(int frame, PerSide<Key> keys);

  [[nodiscard]] const State& at(int frame) const {
    const StateHistory* owner = this;
    while (frame < owner->branched_at_) owner = owner->parent_;
    return owner->states_[slot(frame)].state;
  }
  // As Timeline::forecast() would be for that side, with the control flag that it has been told.
  void forecast(Side side, int frame, Forecast& forecast) const;

  // The two halves of that, for those who play many games between them. The game leads to the
  // forecast's state. A side may see less late than the game's delay, but no later.
  [[nodiscard]] ScriptedGame begin_forecast(Side side, int frame, Forecast& forecast,
                                            int hidden = hidden_frames) const;
  void finish_forecast(Side side, const ScriptedGame& played, Forecast& forecast) const;

 private:
  struct alignas(64) Kept {
    State state;
  };

  static constexpr unsigned slot(int frame) { return static_cast<unsigned>(frame) % length; }
  void note_frame(int frame);

  const Matchup* matchup_;
  const StateHistory* parent_ = nullptr;
  int branched_at_ = 0;
  int first_ = 0;
  int last_shown_ = -1;
  // What each frame's keys asked for, and a bit for who had control after it.
  std::array<PerSide<Action>, length> asked_{};
  PerSide<std::uint16_t> control_after_{};
  std::array<Kept, length> states_;
};

}  // namespace icebreaker
