// The middle and end of a Round, played in the vector lanes beside many others. It takes over once
// the first frame has been shown, and every result equals the Round's.
#pragma once

#include "harness/game/referee/lane_player.hpp"
#include "simulator/style.hpp"

namespace icebreaker {

// Its fields are in the order in which the processor's cache wants them.
class LaneRound {
 public:
  // As for PackedPast. It adds to the style, unless that is null.
  LaneRound(const PackedRules& rules, std::vector<PerSide<Key>>& keys, int first_frame,
            PerSide<Seat*> seats, StyleTally* style);
  // As PackedPast::catch_up(). Call it first.
  [[nodiscard]] bool catch_up(const State& start) { return past_.catch_up(start); }

  // Takes the players' answers, and adds the leg that plays them. It is each leg's owner.
  void begin_frame(LegQueue& legs);
  // Call it whenever one of its legs has been played. Returns whether the frame is now complete.
  bool take_leg(LegQueue& legs);

  // For the queue in which it waits.
  [[nodiscard]] int game() const { return game_; }
  void set_game(int game) { game_ = game; }

  // The rest are for between two frames.
  LanePlayer& player(Side side) { return players_[side]; }
  [[nodiscard]] const PackedPast& past() const { return past_; }
  [[nodiscard]] const StyleTally* style() const { return style_; }
  [[nodiscard]] bool over() const { return is_over_; }
  // Whether it has a next frame that is sure to fit.
  [[nodiscard]] bool stays() const { return stays_; }
  [[nodiscard]] bool can_go_on() const {
    return stays_ && !players_.p1.waits() && !players_.p2.waits();
  }
  [[nodiscard]] RoundResult standing(const PackedGame& packed) const {
    const auto& [p1, p2] = packed.game.fighters;
    return {{std::max<int>(p1.hp, lowest_hp_), std::max<int>(p2.hp, lowest_hp_)},
            packed.game.frame};
  }

  // For those who step many in turn: call it a few turns ahead.
  void prefetch_step() const {
    prefetch_start<1>(*this);
    prefetch_start<1>(players_.p1);
    prefetch_start<1>(players_.p2);
    prefetch_start<1>(past_);
  }

 private:
  int game_ = 0;
  int forecasts_due_ = 0;
  int round_frames_;
  int lowest_hp_;  // That ends the round.
  bool is_over_ = false;
  bool stays_ = true;
  StyleTally* style_;
  PerSide<LanePlayer> players_;
  PackedPast past_;
};

}  // namespace icebreaker
