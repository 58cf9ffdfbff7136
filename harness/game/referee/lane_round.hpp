// The middle and end of a Round, played in the vector lanes beside many others. It takes over once
// the first frame has been shown, and every result equals the Round's.
#pragma once

#include "harness/game/referee/lane_player.hpp"
#include "simulator/style.hpp"

namespace icebreaker {

class LaneRound {
 public:
  // As for PackedPast. Call catch_up() on that next. It adds to the style, unless that is null.
  LaneRound(const PackedRules& rules, std::vector<PerSide<Key>>& keys, int first_frame,
            PerSide<Seat*> seats, StyleTally* style);

  // Takes the players' answers, and adds the leg that plays them. It is each leg's owner.
  void begin_frame(LegQueue& legs);
  // Call it whenever one of its legs has been played. Returns whether the frame is now complete.
  bool take_leg(LegQueue& legs);

  // These are for between two frames.
  [[nodiscard]] bool over() const { return is_over_; }
  [[nodiscard]] bool has_room() const { return has_room_; }
  [[nodiscard]] bool can_go_on() const {
    return !is_over_ && has_room_ && !players.p1.waits() && !players.p2.waits();
  }
  [[nodiscard]] RoundResult standing(const PackedGame& packed) const {
    const auto& [p1, p2] = packed.game.fighters;
    return {{std::max<int>(p1.hp, lowest_hp_), std::max<int>(p2.hp, lowest_hp_)},
            packed.game.frame};
  }

  [[nodiscard]] const StyleTally* style() const { return style_; }
  void prefetch_pointers() const {
    prefetch_start<1>(*this);
    prefetch_start<1>(players.p1);
    prefetch_start<1>(players.p2);
    prefetch_start<1>(past);
  }
  void prefetch_step() const {
    past.prefetch_frame(past.frame() - hidden_frames);
    past.prefetch_frame(past.frame());
  }

  int game = 0;  // For its queue's own use.

 private:
  int forecasts_due_ = 0;
  int round_frames_;
  int lowest_hp_;  // That ends the round.
  bool is_over_ = false;
  bool has_room_ = true;
  StyleTally* style_;

 public:
  PerSide<LanePlayer> players;
  PackedPast past;
};

}  // namespace icebreaker
