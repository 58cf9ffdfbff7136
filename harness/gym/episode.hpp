// One round, stepped from outside by a policy's actions. For the opponent, it is a game of
// one round.
#pragma once

#include "harness/referee/native_seat.hpp"
#include "harness/referee/policy_seat.hpp"
#include "harness/referee/round.hpp"

namespace icebreaker {

struct Opponent {
  NativeSeat::Factory make;
  std::optional<PolicyPlay> network;  // If there is one, it plays in the agent's place.
};

class Episode {
 public:
  struct Setup {
    std::shared_ptr<const Arena> arena;
    Side side = Side::p1;
    Interface interface;
    bool delayed_rewards = true;  // They then follow the frame that is shown, and not the present.
    bool record = false;
    std::uint64_t opponent_seed = 0;
  };

  Episode(Setup setup, const Opponent& opponent);
  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;
  // Closes the opponent, if the round was left unfinished.
  ~Episode();

  void prefetch_step() const {
    prefetch(learner_);
    prefetch(*opponent_);
    round_.prefetch_step();
  }
  void take(int action);
  // Plays on to the next decision or the end. False if the opponent has joined the queue instead:
  // call it again once that is answered.
  bool play_on(ChoiceQueue& queue);
  // HP dealt less HP taken since the last call, and 0 until an action is taken. Over a round these
  // add up to the final lead.
  int collect_reward();

  [[nodiscard]] bool over() const { return round_.over(); }
  [[nodiscard]] const State& present() const { return round_.present(); }
  [[nodiscard]] const Matchup& matchup() const { return setup_.arena->matchup; }
  [[nodiscard]] Side side() const { return setup_.side; }
  // Null unless it records.
  [[nodiscard]] const Replay* replay() const { return replay_.get(); }
  // What stance and energy allow on the true present frame.
  [[nodiscard]] ActionMask present_mask() const;

  // Once the round is over, these three are of its true last frame.
  [[nodiscard]] const State& rewarded() const {
    return setup_.delayed_rewards && !over() && !round_.shown().empty ? round_.shown().state
                                                                      : present();
  }
  void encode(std::span<float> values) const;
  [[nodiscard]] ActionMask mask() const;

 private:
  PerSide<Seat*> seat_players(const Opponent& opponent);

  Setup setup_;
  int rewarded_lead_ = 0;
  bool has_acted_ = false;
  bool opponent_is_open_ = true;
  std::unique_ptr<Seat> opponent_;
  PolicySeat* network_ = nullptr;  // The opponent, if it is one.
  ControlsSeat learner_;
  std::unique_ptr<Replay> replay_;  // Only if it records.
  Round round_;
};

}  // namespace icebreaker
