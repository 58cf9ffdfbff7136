// One round, stepped from outside by a policy's actions. The opponent is an ordinary Agent, and is
// shown what the referee would show it.
#pragma once

#include "agents/neural/controls.hpp"
#include "harness/referee/delay_line.hpp"
#include "simulator/replay.hpp"

namespace icebreaker {

class Episode {
 public:
  struct Setup {
    Matchup matchup;
    Side side = Side::p1;
    Interface interface;
    bool delayed_rewards = true;  // They then follow the frame that is shown, and not the present.
    bool record = false;
    std::string opponent_name;
  };

  // Plays on to the first decision.
  Episode(const Setup& setup, std::unique_ptr<Agent> opponent);

  // Plays on to the next decision or the end. Returns HP dealt less HP taken. Over a round these
  // add up to the final lead.
  int step(int action);

  [[nodiscard]] bool over() const { return round_over(state_, setup_.matchup); }
  [[nodiscard]] const State& present() const { return state_; }
  [[nodiscard]] const Matchup& matchup() const { return setup_.matchup; }
  [[nodiscard]] Side side() const { return setup_.side; }
  [[nodiscard]] const Replay& replay() const { return replay_; }

  // Once the round is over, these three are of its true last frame.
  [[nodiscard]] const State& rewarded() const {
    return setup_.delayed_rewards && !over() && !shown_->empty ? shown_->state : state_;
  }
  void encode(std::span<float> values) const;
  [[nodiscard]] ActionMask mask() const;

 private:
  void announce(const FrameData& frame, bool in_play);
  void play_to_decision();

  State state_;
  const FrameData* shown_ = nullptr;
  std::unique_ptr<Agent> opponent_;
  PerSide<Key> keys_{};
  int rewarded_lead_ = 0;
  Controls controls_;
  Setup setup_;
  DelayLine delay_;
  Replay replay_;
};

}  // namespace icebreaker
