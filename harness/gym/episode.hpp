// One round, stepped from outside by a policy's actions. For the opponent, it is a game of
// one round.
#pragma once

#include "harness/gym/learner_seat.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/referee/round.hpp"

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
    std::uint64_t opponent_seed = 0;
  };

  // Plays on to the first decision.
  Episode(Setup setup, NativeSeat::Factory opponent);
  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;
  // Closes the opponent, if the round was left unfinished.
  ~Episode();

  // Plays on to the next decision or the end. Returns HP dealt less HP taken. Over a round these
  // add up to the final lead.
  int step(int action);

  [[nodiscard]] bool over() const { return round_.over(); }
  [[nodiscard]] const State& present() const { return round_.present(); }
  [[nodiscard]] const Matchup& matchup() const { return setup_.matchup; }
  [[nodiscard]] Side side() const { return setup_.side; }
  [[nodiscard]] const Replay& replay() const { return replay_; }

  // Once the round is over, these three are of its true last frame.
  [[nodiscard]] const State& rewarded() const {
    return setup_.delayed_rewards && !over() && !round_.shown().empty ? round_.shown().state
                                                                      : present();
  }
  void encode(std::span<float> values) const;
  [[nodiscard]] ActionMask mask() const;

 private:
  PerSide<Seat*> seat_players();
  void play_to_decision();

  Setup setup_;
  Replay replay_;
  LearnerSeat learner_;
  NativeSeat opponent_;
  Round round_;
  int rewarded_lead_ = 0;
  bool opponent_is_open_ = true;
};

}  // namespace icebreaker
