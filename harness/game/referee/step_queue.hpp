// The rounds that wait on one thread: for a network's choice, or for their next frame in the lanes.
#pragma once

#include <deque>

#include "harness/game/referee/stepped_round.hpp"

namespace icebreaker {

class StepQueue {
 public:
  explicit StepQueue(InstructionSet set = best_instruction_set()) : legs_(set) {}

  [[nodiscard]] bool has_lanes() const { return legs_.has_lanes(); }
  // The rounds that are added from now on are this game's.
  void turn_to(int game) { game_ = game; }
  // What is added must last until it is given back, or until abandon().
  void add(SteppedRound& round, Side side, PolicySeat& seat);
  void add(LaneRound& round) {
    round.set_game(game_);
    round.begin_frame(legs_);
  }
  // Leaves every round between two frames, and forgets them.
  void abandon();

  // Whether more rounds would make the next advance() no cheaper.
  [[nodiscard]] bool has_full_batch() const {
    return legs_.can_fill_a_vector() || choosing_.size() >= full_batch;
  }
  // Serves whichever kind has the fuller batch. Returns the games that now wait no longer, until
  // the next call.
  std::span<const int> advance();

 private:
  // More rows would make the network no faster.
  static constexpr std::size_t full_batch = 32;

  struct Choosing {
    SteppedRound* round;
    PolicySeat* seat;
    const PolicyBatch* batch;
    int row;
    int game;
    Side side;
  };

  PolicyBatch& batch_for(const PolicyPlay& play);
  void make_choices();
  void play_legs();

  int game_ = 0;
  std::deque<PolicyBatch> batches_;
  std::vector<Choosing> choosing_;
  LegQueue legs_;
  std::vector<int> ready_;
};

}  // namespace icebreaker
