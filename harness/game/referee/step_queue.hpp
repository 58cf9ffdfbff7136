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
  // What is added must last until it is given back, or until clear().
  void add(SteppedRound& round, Side side, PolicySeat& seat);
  void add(LaneRound& round) { in_lanes_.push_back({&round, game_}); }
  void clear();

  // Serves whichever kind has the fuller batch. Returns the games that now wait no longer, until
  // the next call.
  std::span<const int> advance();

 private:
  struct Choosing {
    SteppedRound* round;
    PolicySeat* seat;
    const PolicyBatch* batch;
    int row;
    int game;
    Side side;
  };
  struct InLanes {
    LaneRound* round;
    int game;
  };

  PolicyBatch& batch_for(const PolicyPlay& play);
  void make_choices();
  void play_frame();

  int game_ = 0;
  std::deque<PolicyBatch> batches_;
  std::vector<Choosing> choosing_;
  LegPlayer legs_;
  std::vector<InLanes> in_lanes_;
  std::vector<int> ready_;
};

}  // namespace icebreaker
